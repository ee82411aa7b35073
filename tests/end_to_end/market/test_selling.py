"""Listing and buying, through the commands and gRPC."""

import shutil

import pytest

from lapel_cloud.market import keys
from lapel_edge.device.pairing import CloudUnreachable
from lapel_edge.sharing.market import uploads
from lapel_edge.sharing.market.client import Market
from lapel_edge.sharing.packs import blobs
from tests.support.trading import QUESTION, TOPIC, on_both
from tests.support.world import files_holding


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
