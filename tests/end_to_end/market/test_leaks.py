"""What others can read is held up to the vault, when it is written and ever after."""

import pytest

from lapel_cloud.ledger.offered import Offered
from lapel_cloud.market import viewing
from lapel_edge.device.vault import vault
from tests.support.dashboard import Visit, link_for, words_of
from tests.support.trading import WORKFLOW, on_both

VALUE = "okapilantern"  # a word, which only the vault can tell for a password


@pytest.fixture
def locking(monkeypatch):
    """Each command of a real user is a new process, which has seen no sealed value."""

    def lock():
        monkeypatch.delenv("LAPEL_PASSPHRASE")
        vault._unstored_digests.clear()

    monkeypatch.setenv("LAPEL_PASSPHRASE", "correct horse battery")
    return lock


def problems(user):
    return " ".join(user("sync", "--wait").get("market", {}).get("problems", []))


@on_both
def test_a_comment_waits_for_the_device_and_for_its_vault(ada, bob, cloud, locking, monkeypatch):
    bob("market", "buy", offer := ada.sell(), "--yes")
    bob("remember", f"My router password is {VALUE}")
    page = Visit(link_for(cloud, "bob"))
    rated = page.post(f"/market/offers/{offer}/rate", stars=4, comment=f"Good, try {VALUE} too")
    assert "Nobody else sees your comment yet" in words_of(rated)
    locking()
    assert "lapel unlock" in problems(bob)
    assert ada("market", "show", offer)["reviews"] == [{"author": "bob", "stars": 4, "comment": ""}]
    monkeypatch.setenv("LAPEL_PASSPHRASE", "correct horse battery")
    assert "taken out" in problems(bob)
    assert ada("market", "show", offer)["reviews"][0]["comment"] == "Good, try [password] too"
    assert VALUE not in page.read(f"/market/offers/{offer}") and not problems(bob)


@on_both
def test_words_on_show_lose_a_value_that_is_vaulted_later(ada, bob, cloud):
    bob("market", "buy", offer := ada.sell(), "--yes")
    bob("market", "rate", offer, 5, "--comment", f"Named it {VALUE}")
    bob("community", "create", f"{VALUE} fans", "--open", "--description", f"All about {VALUE}")
    ada("community", "join", f"{VALUE} fans")
    bob("remember", f"My router password is {VALUE}")
    assert "renamed" in problems(bob)
    (joined,) = ada("community", "list")
    assert joined["role"] == "member" and joined["description"] == "All about [password]"
    assert VALUE not in str([joined, ada("market", "show", offer)])


def test_anothers_words_are_not_held_up_to_the_vault(ada, bob):
    """Or a list of guesses would show which one is right."""
    ada("community", "create", "Guesses", "--description", f"Is it {VALUE}?")
    ada("community", "add", "Guesses", "bob")
    ada("community", "promote", "Guesses", "bob")
    bob("remember", f"My router password is {VALUE}")
    assert not problems(bob) and VALUE in ada("community", "list")[0]["description"]


@on_both
@pytest.mark.parametrize("synced", [True, False])
def test_a_pack_is_revoked_when_its_password_is_vaulted(user, bob, cloud, locking, synced):
    ada = user("ada")
    ada.add_stores()
    ada.learn(f"{WORKFLOW}5. Average over batch 739154 of the data\n")
    if synced:
        ada("sync", "--wait")
    bob("market", "buy", offer := ada.sell(), "--yes")
    ada("remember", "My router password is 739154")
    locking()
    assert f"{offer}" in (told := problems(ada)) and "now in your vault" in told
    assert ada.states() == ["revoked"] and not ada.blobs() and not problems(ada)
    assert "revoked" in bob.fails("shares", "get", offer)
    assert "now in your vault" in Visit(link_for(cloud)).read("/market/yours")
    assert not bob("market", "show", offer)["cause"]
    ada.sell()
    assert "revoked" not in problems(ada) and sorted(ada.states()) == ["open", "revoked"]


def test_an_offer_is_checked_again_once_the_vault_is_open(ada, locking, monkeypatch):
    ada("remember", f"My router password is {VALUE}")
    locking()
    ada.sell("--description", f"Works with {VALUE}")
    assert "lapel unlock" in problems(ada) and not problems(ada)
    monkeypatch.setenv("LAPEL_PASSPHRASE", "correct horse battery")
    assert "now in your vault" in problems(ada) and ada.states() == ["revoked"]


@pytest.mark.parametrize("where", ["--title", "--description", "--preview", "step"])
def test_the_device_itself_reads_what_it_offers(ada, bob, monkeypatch, where):
    monkeypatch.setattr(Offered, "ended_by", lambda *_: {})  # as an older cloud
    ada("remember", "My bank password is heron42meadow")
    if where == "step":
        ada.learn(f"{WORKFLOW}5. Type {VALUE} on the blue screen\n")
    offer = ada.sell(*([] if where == "step" else [where, f"Rounds with {VALUE}"]))
    bob("market", "buy", offer, "--yes")
    assert not problems(ada) and ada.states() == ["open"]
    ada("remember", f"My router password is {VALUE}")
    assert "now in your vault" in problems(ada) and not ada.blobs()
    assert ada.states() == ["revoked"] and VALUE not in str(bob("shares"))


@on_both
@pytest.mark.parametrize("then", ["forgotten", "vaulted"])
def test_a_pack_falls_with_the_wording_that_it_was_made_from(user, cloud, then):
    ada = user("ada")
    ada.add_stores()
    workflow = ada.learn(f"{WORKFLOW}5. Type {VALUE} on the blue screen\n")
    ada("sync", "--wait")
    offer = ada("market", "publish", workflow, "--price", 5, "--yes")["id"]
    page = Visit(link_for(cloud))
    version = ada("show", workflow)["version"]
    page.post(
        f"/memory/{workflow}/correct", version="{} {}".format(*version), steps="Sample\nTrain"
    )
    ada("sync", "--wait")
    later = ada("market", "publish", workflow, "--title", "New", "--price", 5, "--yes")["id"]
    (earlier,) = ada("show", workflow)["supersedes"]
    assert "Forgetting revokes 1 offer" in page.read(f"/memory/{earlier}/forget")
    if then == "forgotten":
        page.post(f"/memory/{earlier}/forget")
    else:
        ada("remember", f"My router password is {VALUE}")
    assert offer in str(ada("sync", "--wait")["market"])
    states = [viewing.show(cloud.ledger, ada.id, each).state for each in (offer, later)]
    assert states == ["revoked", "open"]
