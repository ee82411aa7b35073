"""Users of one cloud, each with a device, who trade and share."""

from functools import partial

import pytest

from lapel_cloud.identity import make_invite
from lapel_edge.device import Device
from lapel_edge.sharing.packs.records import installed
from lapel_shared.system.ids import new_id

on_both = pytest.mark.parametrize("database", ["sqlite", "postgres"], indirect=True)
WORKFLOW = """# How to run a federated learning round

1. Sample ten clients
2. Send them the global weights, as Mara Lind suggested
3. Train for two local epochs
4. Average the quokka updates
"""
TOPIC, QUESTION = "federated learning", "How do I run a federated learning round?"


class User:
    def __init__(self, name, lapel, cloud, folder):
        self.home, self.stores = folder / name, [folder / f"{name}-{n}" for n in (1, 2)]
        env = {"LAPEL_HOME": str(self.home)}
        self.do, self.run, self.fails = (
            partial(f, env=env) for f in (lapel, lapel.run, lapel.fails)
        )
        self.do("pair", make_invite(cloud, name))
        self.id = cloud.ledger.accounts.find(name)

    def __call__(self, *arguments):
        return self.do(*arguments)

    def learn(self, text=WORKFLOW):
        (path := self.home.parent / f"{new_id()}.md").write_text(text)
        self("add", path, "--at", "2026-02-12T10:00")
        return self("list", "procedural")[-1]["id"]

    def add_stores(self):
        for store in self.stores:
            self("pack", "stores", "add", store)

    def blobs(self):
        return [path for store in self.stores for path in store.iterdir()]

    def packs(self):
        with Device(self.home) as device:
            return installed(device)

    def sell(self, *options):
        return self("market", "publish", TOPIC, "--price", 5, "--yes", *options)["id"]

    def states(self):
        return [each["state"] for each in self("shares")["offered"]]
