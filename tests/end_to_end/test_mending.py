"""The wearer puts right what the guard missed, and what it took by mistake."""

import pytest

from lapel_cloud.userdata import edits
from lapel_edge.device import Device
from lapel_edge.dialogue import asking
from lapel_edge.dialogue.conversation import Conversation
from lapel_edge.intake.notes import remember
from lapel_edge.journal import writes
from lapel_edge.manage.rescanning import rescan
from lapel_edge.sync.exchange import sync
from tests.support.world import all_rows, fact, in_cloud, note, pair, texts

WORDS = "Say blue heron to the doorman and he lets you up"


@pytest.fixture(autouse=True)
def quick_passphrases(monkeypatch):
    monkeypatch.setattr("lapel_edge.device.passphrase._MEMORY_BYTES", 1 << 16)


@pytest.fixture
def other(cloud, tmp_path):
    with Device(tmp_path / "other") as device:
        yield pair(device, cloud, "ada")


@pytest.fixture
def say(device):
    talk = Conversation(device, offline=True, spoken=True)
    return lambda words: talk.say(words).answer


def missed(device, text):
    """Stored as if the guard had found nothing in it."""
    source = note(text, time=device.now())
    writes.capture(device, [source, fact(text, source)])
    return source


def elsewhere(cloud, *devices):
    for device in (*devices, *devices):
        sync(device, wait=True)
    with cloud.replicas.open(cloud.ledger.accounts.find("ada")) as cache:
        cached = all_rows(cache.db)
    return cached + str(in_cloud(cloud)).lower() + "".join(all_rows(d.db) for d in devices[1:])


def test_a_missed_value_is_found_and_leaves_every_replica(paired, other, cloud, lapel):
    missed(paired, "Tried kq7x92z again, no luck")
    missed(paired, "Grandad's shed takes kq7x92z")
    assert "kq7x92z" in elsewhere(cloud, paired, other)
    remember(other, "Unsent, and about a shed")
    missed(other, "kq7x92z worked today")

    done = lapel("secret")
    assert done["changed"] == 4
    assert "kq7x92z" not in elsewhere(cloud, paired, other)
    assert "kq7x92z" not in str(texts(paired.store, history=True))
    assert lapel("show", done["entry"], "--reveal")["value"] == "kq7x92z"


def test_when_it_is_unclear_nothing_leaves_until_the_words_are_named(paired, cloud, lapel):
    source = missed(paired, WORDS)
    assert "unclear" in lapel.fails("secret", source.id)
    paired.outbox.offer_everything()
    assert "doorman" not in elsewhere(cloud, paired)
    assert "not in that memory" in lapel.fails("secret", source.id, "--value", "grey heron")
    assert "empty" in lapel.fails("secret", "--value", " ")

    lapel("secret", source.id, "--value", "-", input="Blue Heron\n")
    left = elsewhere(cloud, paired)
    assert ("doorman" in left, "heron" in left) == (True, False)
    assert lapel("list", "vault", "--reveal")[0]["value"] == "blue heron"


def test_the_device_asks_which_words(device, say):
    missed(device, WORDS)
    assert say("That was a secret").startswith("Which words")
    assert device.outbox.unsent_ids().isdisjoint(each.id for each in device.store.memories())
    assert say("Blue herring").startswith("Those words are not")
    assert "Say [password] to the doorman" in say("It's blue heron.")
    assert not device.store.private_ids()
    assert "herring" not in all_rows(device.db)


@pytest.mark.parametrize("answer", ["no", "All of it", "What time is it?"])
def test_any_other_answer_leaves_it_private(device, say, answer):
    missed(device, WORDS)
    say("That was a secret")
    say(answer)
    assert all(each.private for each in device.store.memories())


def test_a_private_note_stays_private_when_its_secret_is_named(device, lapel):
    lapel("remember", "--private", "The heron flies at dusk, says Ana")
    lapel.fails("secret")
    lapel("secret", "--value", "heron")
    assert device.outbox.pending() == 0


@pytest.mark.parametrize(
    ("text", "order", "value"),
    [
        ("Rooms 2210 and 7391 for Ana", "seven three nine one is a secret", "7391"),
        ("跟门卫说蓝鹭就能上楼", "秘密是蓝鹭", "蓝鹭"),
        ("外婆家用 7391 就行", "那是个秘密", "7391"),
    ],
)
def test_a_value_is_named_in_any_words(device, say, text, order, value):
    missed(device, text)
    say(order)
    (entry,) = device.store.memories(["vault"])
    assert device.vault.value(entry.id, reveal=True) == value
    assert value not in str(texts(device.store))


def test_the_wearer_can_call_an_overheard_value_a_secret(device, lapel):
    missed(device, "Ana went on about 7391 again")
    writes.capture(device, [line := note("I was thinking of 7391", provenance="overheard")])
    lapel("secret", line.id, "--value", "7391")
    assert "7391" not in str(texts(device.store))


def test_near_misses_are_notes(device, say):
    assert say("The secret is patience") == say("The recipe is not a secret") == "Remembered."
    assert "nothing was changed" in say("7391 is a secret")


def test_a_false_secret_is_put_back_everywhere_and_stays(paired, other, cloud, lapel):
    missed(paired, "The sample is called zx81plus")
    text = "The demo password is zx81plus"
    first = lapel("remember", text)["id"]
    lapel("remember", "Everyone knows zx81plus")
    assert "zx81plus" not in elsewhere(cloud, paired, other)

    assert lapel("not-secret", first, "--yes")["remaining"] == 0
    assert lapel("list", "vault") == []
    assert "[vault:" not in str(texts(paired.store, history=True))
    assert "zx81plus" in elsewhere(cloud, paired, other)
    assert not rescan(paired).changed
    assert not rescan(other).changed
    assert text in texts(other.store)
    assert remember(paired, text).text == text
    assert "zx81plus" not in remember(paired, "My bank password is zx81plus").text
    assert paired.store.get(first).text == text


def test_it_stays_put_back_when_its_note_is_corrected_in_the_dashboard(paired, cloud, lapel):
    kept = lapel("remember", "The shop's email is hello@example.org")["id"]
    lapel("not-secret", "--yes")
    sync(paired, wait=True)
    seen, text = paired.store.get(kept), "The bakery's email is hello@example.org"
    edits.correct(
        cloud, cloud.ledger.accounts.find("ada"), seen, edits.as_typed(seen) | {"summary": text}
    )
    sync(paired, wait=True)
    assert paired.store.get(kept).text == text
    assert lapel("list", "vault") == []


def test_the_later_word_wins(paired, cloud, lapel):
    lapel("remember", "The demo password is zx81plus")
    lapel("not-secret", "--yes")
    lapel("secret")
    assert "zx81plus" not in elsewhere(cloud, paired)
    assert "zx81plus" not in remember(paired, "The demo password is zx81plus").text


def test_clearing_a_look_alike_keeps_the_real_secret(device, lapel):
    real = lapel("remember", "My bike lock PIN is 482193")["id"]
    alike = lapel("remember", "Order 482193 has shipped")["id"]
    assert lapel("not-secret", alike, "--yes") == {"ids": [alike], "remaining": 1}
    rescan(device)
    assert "482193" in device.store.get(alike).text
    assert "482193" not in device.store.get(real).text


def test_a_sealed_value_needs_the_passphrase_and_no_voice_will_do(device, say, lapel, monkeypatch):
    device.set_passphrase("open sesame")
    say("My bike lock PIN is 482193")
    assert say("That's not a secret").startswith("Words alone cannot")
    say("yes")
    assert asking.ask(device, "That is not a secret").answer.startswith("Nothing was changed")
    assert "passphrase" in lapel.fails("not-secret", *device.store.select(type="vault").ids(), "-y")
    assert "482193" not in str(texts(device.store))
    monkeypatch.setenv("LAPEL_PASSPHRASE", "open sesame")
    lapel("not-secret", *device.store.select(type="vault").ids(), "--yes")
    assert "My bike lock PIN is 482193" in texts(device.store)
    assert lapel("audit")[-1]["action"] == "revealed"


def test_a_voice_gets_back_only_a_password_that_it_has_just_told(device, say):
    remember(device, "My bike lock PIN is 482193")
    assert say("That is not a secret").startswith("Words alone cannot")
    say("That was a secret")
    assert say("That is not a secret").startswith("Words alone cannot")
    say("What is my bike lock PIN?")
    assert say("That is not a secret").startswith("Words alone cannot")
    say("The demo password is zx81plus")
    assert "Say yes" in say("That is not a secret")
    say("yes")
    assert "The demo password is zx81plus" in texts(device.store)


def test_one_of_several_is_named(device, say, lapel):
    say("The shop's email is hello@example.org and its phone is +1 415 555 0132")
    assert "several" in say("That is not a secret")
    assert "several" in lapel.fails("not-secret", "--yes")
    say("The email is not a secret")
    say("yes")
    assert [each["entry_type"] for each in lapel("list", "vault")] == ["phone"]


def test_keep_this_private_before_or_after_the_words(device, say):
    assert say("Keep this private").endswith("Paused until you say “resume”.")
    say("Keep this private: I have an interview at Bosch")
    say("The scan is on Monday")
    assert "The scan is on Monday" in say("Keep that private")
    assert all(each.private for each in device.store.memories())
    assert "I have an interview at Bosch" in texts(device.store)
    say("That is not private")
    say("yes")
    assert [m.text for m in device.store.memories(["episodic"]) if not m.private] == [
        "The scan is on Monday"
    ]


@pytest.mark.parametrize("words", ["for ten minutes", ", stop recording"])
def test_a_wish_to_pause_is_no_private_note(device, say, words):
    assert "Paused" in say(f"Keep this private {words}")
    assert texts(device.store) == []
