"""Real devices and a real cloud in one thread, joined by a network that fails on request."""

import shutil
from collections import namedtuple
from contextlib import contextmanager, nullcontext, suppress
from types import SimpleNamespace

from lapel_cloud.agents import batches
from lapel_cloud.cloud import Cloud
from lapel_cloud.identity import make_invite
from lapel_cloud.service.sync import SyncService
from lapel_edge.device import Device
from lapel_edge.sync import exchange, link
from lapel_shared.errors import LapelError
from lapel_shared.store.vectors import VectorIndex

FAULTS = ("none", "lose request", "cut short", "lose reply", "repeat", "repeat later", "work")


Call = namedtuple("Call", "kind sent received")


class Dropped(Exception):
    pass


class Context:
    def __init__(self, metadata):
        self._metadata = metadata

    def invocation_metadata(self):
        return self._metadata

    def is_active(self):
        return True

    def abort(self, _code, details):
        raise LapelError(details)


class Network:
    """Stands in for the gRPC stub. Each call takes the next of `faults`."""

    def __init__(self, folder, patch):
        self.folder = folder
        self.cloud = Cloud(folder / "cloud")
        self.devices = []
        self.faults, self.delayed, self.calls = [], [], []
        for module in (exchange, link):
            patch.setattr(module, "connect", lambda pairing: nullcontext(link.Link(pairing, None)))
            patch.setattr(module, "SyncStub", lambda _: self)
        patch.setattr(link, "_certificate", lambda _: "")
        patch.setattr(VectorIndex, "pending", lambda *_: 0)
        patch.setattr(exchange, "time", SimpleNamespace(sleep=self._wait))

    def add_device(self):
        self.devices.append(Device(self.folder / f"device{len(self.devices)}"))
        self.pair(self.devices[-1])
        return self.devices[-1]

    def pair(self, device):
        link.pair(device, str(make_invite(self.cloud, "ada")))

    @property
    def user(self):
        return self.cloud.ledger.accounts.find("ada")

    def work(self):
        batches.work_on_next_batches(self.cloud, self.user)

    def sync(self, device, *faults, wait=False):
        self.faults, self._waits = list(faults), 0
        try:
            return exchange.sync(device, wait=wait)
        except Dropped:
            return None
        finally:
            self.faults = []

    def settle(self):
        """The first lap fills the cloud, and the others carry what devices make of its news."""
        for device in self.devices * 3:
            self.sync(device, wait=True)

    def deliver_delayed(self):
        while self.delayed:
            self.delayed.pop()()

    @contextmanager
    def stopped(self):
        self.cloud.close()
        yield self.folder / "cloud"
        self.cloud = Cloud(self.folder / "cloud")

    def snapshot(self, name):
        with self.stopped() as home:
            return shutil.copytree(home, self.folder / name)

    def restore(self, snapshot):
        with self.stopped() as home:
            shutil.rmtree(home)
            shutil.copytree(snapshot, home)

    def close(self):
        for part in (*self.devices, self.cloud):
            part.close()

    def Pair(self, request, **_):
        return self._service().Pair(request, Context(()))

    def Push(self, requests, metadata, **_):
        requests = list(requests)

        def push(end=None):
            return [self._service().Push(iter(requests[:end]), Context(metadata))]

        return self._carry("push", requests, push)[0]

    def Pull(self, request, metadata, **_):
        def pull(_end=None):
            return list(self._service().Pull(request, Context(metadata)))

        return self._carry("pull", [request], pull)

    def _service(self):
        return SyncService(self.cloud, lambda *_: None)

    def _carry(self, kind, requests, call):
        fault = self.faults.pop(0) if self.faults else "none"
        if fault == "cut short":
            with suppress(LapelError):
                call(-1)
        if fault in ("lose request", "cut short"):
            raise Dropped
        if fault == "work":
            self.work()
        if fault == "repeat":
            call()
        if fault == "repeat later":
            self.delayed.append(call)
        replies = call()
        sizes = [sum(each.ByteSize() for each in side) for side in (requests, replies)]
        self.calls.append(Call(kind, *sizes))
        if fault == "lose reply":
            raise Dropped
        return replies

    def _wait(self, _seconds):
        self._waits += 1
        assert self._waits < 500, "the sync would wait for ever"
        self.work()
