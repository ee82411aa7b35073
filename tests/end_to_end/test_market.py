"""The market, sharing and communities, through the commands and gRPC."""

import json
import shutil
import time
from functools import partial
from types import SimpleNamespace

import pytest

from lapel_cloud.market import keys, offering, viewing
from lapel_cloud.service import node
from lapel_cloud.service.identity import make_invite
from lapel_edge.conversation import Conversation
from lapel_edge.device import Device
from lapel_edge.market import errands, uploads
from lapel_edge.market.client import Market
from lapel_edge.packs import blobs, library
from lapel_edge.passphrase import Passphrase
from lapel_edge.sync.pairing import CloudUnreachable
from lapel_edge.ui.app import serving
from lapel_edge.wearable import courier
from lapel_edge.wearable.remote import Remote
from lapel_shared.ids import new_id
from lapel_shared.market.records import Outline, Publication
from lapel_shared.packs.encryption import open_pack
from tests.support.dashboard import Visit
from tests.support.wearing import configure, eventually, running
from tests.support.world import files_holding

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
            return library.installed(device)

    def sell(self, *options):
        return self("market", "publish", TOPIC, "--price", 5, "--yes", *options)["id"]

    def states(self):
        return [each["state"] for each in self("shares")["offered"]]


@pytest.fixture
def user(lapel, cloud, tmp_path):
    return partial(User, lapel=lapel, cloud=cloud, folder=tmp_path)


@pytest.fixture
def ada(user):
    ada = user("ada")
    ada.workflow = ada.learn()
    ada.add_stores()
    return ada


@pytest.fixture
def bob(user, lapel_cloud):
    bob = user("bob")
    lapel_cloud("credits", "issue", "bob", 12)
    return bob


def lose_the_reply(monkeypatch, name):
    call = getattr(Market, name)

    def lost(*arguments):
        monkeypatch.setattr(Market, name, call)
        call(*arguments)
        raise CloudUnreachable("there")

    monkeypatch.setattr(Market, name, lost)


@on_both
def test_a_workflow_is_sold_and_only_its_buyer_can_read_it(ada, bob, user, cloud, lapel_cloud):
    cy, wanted = user("cy"), "last month's federated-learning workflow"
    publish = ("market", "publish", wanted, "--now", "2026-03-10", "--price", "$5")
    declined = ada.run(*publish, input="n\n")
    leaves, seen = declined.stdout.split("WHAT EVERYONE SEES")
    assert "quokka" in leaves and "quokka" not in seen and "4 steps" in seen
    assert declined.exit_code and not ada.blobs()
    ada(*publish, "--yes")

    (listing,) = bob("market", "search", "federated")
    assert (listing["price"], listing["author"]) == (500, "ada")
    assert bob("ask", QUESTION)["answer"] is None
    shutil.rmtree(ada.stores[0])
    assert bob("market", "buy", listing["id"][:8], "--yes")["paid"] == 500
    assert "Average the quokka updates" in bob("ask", QUESTION)["answer"]
    assert [each("market", "balance")["balance"] for each in (ada, bob)] == [500, 700]
    assert bob("market", "balance")["statement"][0]["cents"] == -500
    lapel_cloud("credits", "audit")

    (blob,) = ada.stores[1].iterdir()
    assert "encrypted for someone else" in cy.fails("pack", "install", blob, "--yes")
    assert "Only its buyers" in cy.fails("shares", "get", listing["id"])
    assert "you have 0 credits" in cy.run("market", "buy", listing["id"], "--yes").stderr
    assert "have bought it" in cy.fails("market", "rate", listing["id"], 1)
    assert not cy.packs()
    bob("market", "rate", listing["id"], 4, "--comment", "Ask me at bob@example.org")
    assert cy("market", "show", listing["id"])["reviews"][0]["comment"] == "Ask me at [email]"

    assert not files_holding("quokka", cloud.home, ada.stores[1])
    assert "quokka" not in lapel_cloud.run("export", "ada").stdout
    assert "quokka" not in keys.open_offer(cloud.ledger, ada.id, listing["id"]).to_json()


def test_nobody_pays_for_what_cannot_be_had_or_pays_twice(ada, bob, monkeypatch):
    listing = ada.sell()
    buy, kept = ("market", "buy", listing, "--yes"), {b: b.read_bytes() for b in ada.blobs()}
    for blob in kept:
        blob.write_bytes(b"spoilt")
    assert "Nothing was paid. No mirror" in bob.run(*buy).stderr
    for blob, data in kept.items():
        blob.write_bytes(data)

    with monkeypatch.context() as patch:  # the price rises while the buyer thinks
        fetch = blobs.fetch
        patch.setattr(blobs, "fetch", lambda *a: ada("market", "price", listing, 6) and fetch(*a))
        assert "changed since you looked" in bob.run(*buy).stderr
    assert bob("market", "balance")["balance"] == 1200

    lose_the_reply(monkeypatch, "buy")
    assert bob.run(*buy).exit_code and not bob.packs()
    assert bob(*buy)["paid"] == 0 and bob.packs()
    assert bob("market", "balance")["balance"] == 600


def test_a_pack_that_is_not_the_listed_one_is_not_installed(ada, bob, monkeypatch):
    publish = Market.publish

    def mislabel(market, wanted):
        edition = wanted.edition.model_copy(update={"pack": "0" * 64})
        return publish(market, wanted.model_copy(update={"edition": edition}))

    monkeypatch.setattr(Market, "publish", mislabel)
    assert "not the pack that was offered" in bob.run("market", "buy", ada.sell(), "-y").stderr
    assert not bob.packs()


def test_failed_publishing_leaves_no_orphan_and_no_double(ada, monkeypatch):
    assert "Nobody on this cloud" in ada.run("share", TOPIC, "--with", "zed", "--yes").stderr
    assert not ada.blobs()

    publish = ("market", "publish", TOPIC, "--price", 5, "--yes")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(Market, "publish", lambda *_: 1 / 0)
        ada(*publish)
    lose_the_reply(monkeypatch, "publish")
    assert ada.run(*publish).exit_code
    assert "You already offer" in ada.fails(*publish)
    ada("sync")
    assert len(ada.blobs()) == 4  # for all that the device knows, both are on their way
    monkeypatch.setattr(uploads, "UNSETTLED_SECONDS", 0)
    ada("sync")
    (offer,) = ada("shares")["offered"]
    assert [blob.name for blob in ada.blobs()] == [offer["edition"]["blob"]] * 2


def test_an_anonymous_listing_is_updated_withdrawn_and_relisted(ada, bob):
    preview = "By Mara Lind, mara@example.org"
    options = ("--anonymous", "--preview", preview, "--persona", "Coach", "--manner", "Brisk")
    published = ada.run("market", "publish", TOPIC, "--price", 5, "--yes", *options)
    assert "addresses can identify you" in published.stderr
    (listing,) = bob("market", "search")
    assert listing["author"] == "Anonymous"
    assert listing["outline"]["preview"] == "By Person 1, [email]"
    bob("market", "buy", listing["id"], "--yes")

    assert "cannot recall" in ada.run("market", "withdraw", listing["id"]).stdout
    assert not bob("market", "search")
    updated = ada("market", "update", listing["id"], "--yes")
    assert updated["outline"] == listing["outline"] and len(ada.blobs()) == 2
    bob("sync")
    assert [(p.version, p.author, p.persona) for p in bob.packs()] == [(2, "Anonymous", "Coach")]
    ada("market", "relist", listing["id"])
    assert bob("market", "search")[0]["bought"]


@on_both
def test_sharing_expires_is_revoked_and_is_logged(ada, bob, user, monkeypatch):
    cy = user("cy")
    share = ada("share", ada.workflow, "--with", "bob", "--until", "in 7 days", "--yes")["id"]
    bob("sync")
    assert not bob.packs() and not cy("shares")["received"] and not cy("market", "search")
    assert "No offer" in cy.fails("shares", "get", share)
    bob("shares", "get", share)
    assert bob("shares")["received"][0]["installed"]

    assert ada("shares", "add", share, "cy")["people"] == ["bob", "cy"]
    assert "cannot recall" in ada.run("shares", "remove", share, "bob").stdout
    assert "No offer" in bob.fails("shares", "get", share)
    with monkeypatch.context() as patch:
        later = time.time() + 7.01 * 86_400
        patch.setattr("lapel_cloud.market.floor.time", SimpleNamespace(time=lambda: later))
        assert "No offer" in cy.fails("shares", "get", share)
        assert ada.states() == ["expired"]
        ada("shares", "until", share, "never")
        cy("shares", "get", share)
    log = {(each["who"], each["action"]) for each in ada("shares", "log", share)}
    assert log == {(who, did) for who in ("bob", "cy") for did in ("opened", "refused")}

    assert "cannot recall" in ada.run("shares", "revoke", share, "--yes").stdout
    assert not ada.blobs() and not cy("shares")["received"]
    assert "quokka" in cy("ask", QUESTION)["answer"]


def test_an_offer_follows_a_memory_through_several_replacements(ada):
    updated, other = (
        ada("market", "publish", ada.workflow, "--title", title, "--price", 5, "--yes")["id"]
        for title in ("One", "Two")
    )
    with Device(ada.home) as device:
        latest = device.store.get(ada.workflow)
        for _ in range(2):
            newer = {"id": new_id(), "sources": (), "slot": "", "supersedes": (latest.id,)}
            device.store.apply([latest := latest.model_copy(update=newer)])
    assert list(ada("market", "update", updated, "--yes")["memories"]) == [latest.id]
    assert other in json.dumps(ada("shares", "private", latest.id, "--yes")["revoked"])


def test_a_memory_made_private_or_forgotten_leaves_every_offer(ada, bob):
    (document,) = ada("list", "resource")
    tea = ada.learn("# How to make tea\n\n1. Boil water\n2. Add the leaves\n3. Wait a little\n")
    ada.sell()
    ada("share", ada.workflow, "--with", "bob", "--yes")
    ada("share", tea, "--with", "bob", "--yes")
    assert len(ada("shares", "private", document["id"], "--yes")["revoked"]) == 2
    assert len(bob("shares")["received"]) == 1 and len(ada.blobs()) == 2

    (source,) = ada("show", tea)["sources"]
    ada("forget", source, "--yes")  # which the cloud has never been sent
    ada("sync")
    assert ada.states() == ["revoked"] * 3 and not ada.blobs()


@on_both
def test_a_communitys_update_reaches_its_subscriber(ada, user):
    moderator, reader = user("mo"), user("cy")
    moderator("community", "create", "Learners", "--open")
    assert moderator("community", "join", "learners")["role"] == "moderator"
    for member in (ada, reader):
        member("community", "join", "learners")
    reader("community", "subscribe", "learners")
    offer = ada("share", TOPIC, "--community", "learners", "--yes")["id"]
    assert "market" not in reader("sync")

    assert [each["id"] for each in moderator("community", "review")] == [offer]
    assert "quokka" in moderator.run("community", "review", offer).stdout
    moderator("community", "approve", offer)
    assert "Installed version 1" in reader.run("sync").stdout
    assert not moderator.packs()

    better = ada.learn(WORKFLOW.replace("quokka", "wombat"))
    ada("shares", "update", offer, better, "--yes")
    assert "Review it again" in moderator.fails("community", "approve", offer)
    assert "market" not in reader("sync")
    moderator("community", "review", offer)
    moderator("community", "approve", offer)
    reader("sync")
    assert "wombat" in reader("ask", QUESTION)["answer"]

    (pack,) = reader.packs()
    reader.run("pack", "remove", pack.id, input="y\n")
    ada("shares", "update", offer, "--yes")
    moderator("community", "review", offer)
    moderator("community", "approve", offer)
    assert "market" not in reader("sync") and not reader.packs()
    assert reader("shares", "get", offer)["pack"]["version"] == 3

    moderator("community", "reject", offer)
    assert not reader("community", "show", "learners")["collection"]
    moderator("community", "promote", "learners", "cy")
    assert reader("community", "remove", "learners", "ada")["size"] == 2
    assert moderator("community", "leave", "learners")["size"] == 1


def order(cloud, owner, memory_id, version=None):
    """As the dashboard makes one."""
    with Device(owner.home) as device:
        count, tag = version or device.store.get(memory_id).version
    wanted = Publication(
        id=new_id(),
        outline=Outline(title="Rounds", preview="In four steps", summary="1 procedure"),
        audience="listed",
        price=300,
        memories={memory_id: f"{count} {tag}"},
    )
    return offering.publish(cloud.ledger, owner.id, wanted)


@on_both
def test_the_dashboards_orders_and_purchases_are_seen_to_at_a_sync(user, bob, cloud):
    ada = user("ada")
    workflow = ada.learn()
    good, stale = order(cloud, ada, workflow), order(cloud, ada, workflow, (2, "x"))
    show = partial(viewing.show, cloud.ledger, ada.id)
    assert "no store" in ada.run("sync").stderr and "no store" in show(good.id).problem

    ada.add_stores()
    assert len(ada("sync", "--wait")["market"]["problems"]) == 1
    assert (show(stale.id).state, show(good.id).state) == ("ordered", "open")
    assert "has changed" in show(stale.id).problem
    filled = show(good.id)
    assert filled.outline == good.outline
    key = keys.buy(cloud.ledger, bob.id, good.id, 300, filled.edition.pack).key
    assert len(open_pack(ada.blobs()[0].read_bytes(), [key]).contents.memories) == 1
    bob("sync")
    assert [pack.title for pack in bob.packs()] == ["Rounds"]


def test_a_slow_mirror_is_not_waited_for_at_every_sync(ada, bob, cloud, monkeypatch):
    listing = bob("market", "show", ada.sell())
    keys.buy(cloud.ledger, bob.id, listing["id"], 500, listing["edition"]["pack"])
    tries = []
    with monkeypatch.context() as patch:
        patch.setattr(errands, "SLOW_SECONDS", 0)
        patch.setattr(blobs, "fetch", lambda *_: tries.append(1) or 1 / 0)
        assert all("not installed yet" in bob("sync")["market"]["problems"][0] for _ in range(2))
    assert len(tries) == 1
    monkeypatch.setattr(errands, "REST_SECONDS", 0)
    assert bob("sync")["market"]["done"]


def test_the_agent_runs_errands_and_a_broker_cannot_sell(ada, cloud, monkeypatch):
    configure(ada.home)
    monkeypatch.setenv("LAPEL_HOME", str(ada.home))
    monkeypatch.setattr(courier, "BATCH_SECONDS", 0.1)
    monkeypatch.setattr(courier, "ERRAND_SECONDS", 0.1)
    order(cloud, ada, ada.workflow)
    with running() as agent:
        eventually(lambda: viewing.search(cloud.ledger, ada.id, ""))
        remote = Remote(agent.board, None)
        assert "Nothing was listed" in remote.ask(f"list my {TOPIC} workflow for $5")
        remote.ask("yes")
    assert ada.states() == ["open"]


@pytest.fixture
def no_market(monkeypatch):
    monkeypatch.setattr(node, "add_MarketServicer_to_server", lambda *_: None)


def test_an_older_cloud_syncs_in_silence(no_market, user):
    ada = user("ada")
    synced = ada.run("sync")
    assert (synced.stdout, synced.stderr) == ("Sent 0, received 0.\n", "")
    assert "too old" in ada.fails("market", "search")


@on_both
def test_the_spoken_request_waits_for_a_yes(ada):
    request = "list last month's federated-learning workflow for $5"

    def chat(*lines):
        said = ada.run("chat", "--json", "--now", "2026-03-10", input="\n".join(lines))
        return [json.loads(line)["answer"] for line in said.stdout.splitlines()]

    assert "lapel market publish" in ada("ask", request)["answer"]
    asked, declined, *_ = chat(request, "no", request, "What is the time?", "yes")
    assert all(part in asked for part in ("5 credits", "1 procedure", "4 steps", "Say yes"))
    assert declined == "Nothing was listed."
    assert "nothing like that" in chat("sell my kayaking guide for 2 credits", "yes")[0]
    assert not ada.blobs() and not ada.states()

    with Device(ada.home) as device:
        talk = Conversation(device, spoken=True)
        assert talk.say("I sold the bike for $50.").answer == "Remembered."
        talk.say("Sell my federated learning workflow for five dollars.")
        assert talk.say("Yes.").answer == "Listed “Federated learning workflow” for 5 credits."
    assert [each["price"] for each in ada("market", "search")] == [500]


def test_the_devices_page_takes_the_request_too(ada, monkeypatch):
    monkeypatch.setenv("LAPEL_HOME", str(ada.home))
    with serving(Passphrase(), "127.0.0.1", 0) as sessions:
        visit = Visit(sessions.new_link().link)
        assert "Say yes" in visit.post("/ask", question=f"Sell {TOPIC} for 2 credits").text
        assert not ada.blobs()
        assert "Listed" in visit.post("/ask", question="yes").text
    assert ada.states() == ["open"]
