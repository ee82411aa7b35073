import json
from datetime import timedelta

import pytest

from lapel_edge.dialogue.conversation import Conversation
from lapel_edge.intake.notes import remember
from lapel_edge.journal import core
from lapel_edge.life.pause import is_paused
from tests.support.world import all_rows, overhear, texts


@pytest.fixture
def say(device):
    talk = Conversation(device)
    return lambda text, **options: talk.say(text, **options).answer


def test_the_chat_command_remembers_answers_and_follows_up(lapel):
    typed = "Remember that Mia plays cello\nRemember Mia lives in Ghent\n\n"
    typed += "What does Mia play?\nWhere does she live?\n"
    lines = lapel.run("chat", "--json", input=typed).stdout.splitlines()
    *_, plays, lives = (json.loads(line)["answer"] for line in lines)
    assert "cello" in plays.lower()
    assert "Ghent" in lives


def test_a_correction_holds_until_a_newer_note(device, say):
    remember(device, "I left the keys in the blue bowl", device.now() - timedelta(hours=1))
    assert "blue bowl" in say("Where did I leave the keys?")
    assert say("Actually, they're in the red coat") == "Corrected."
    assert "red coat" in say("Where did I leave the keys?")
    remember(device, "I left the keys on the piano", device.now() + timedelta(hours=1))
    assert "piano" in say("Where did I leave the keys?")


def test_a_corrected_secret_goes_to_the_vault(device, say):
    say("Remember my bike lock PIN is 4821", now=device.now() - timedelta(hours=1))
    say("What is my bike lock PIN?")
    say("Actually it's 7390")
    assert "7390" not in str(texts(device.store, history=True))
    assert "7390" in say("What is my bike lock PIN?", reveal=True)


def test_forgetting_waits_for_a_yes(device, say):
    remember(device, "Zorblat lent me a kayak")
    remember(device, "The lake was calm")
    assert "Zorblat" in say("Forget about the kayak")
    assert say("no") == "Nothing was forgotten."
    say("Forget about the kayak")
    say("What was the lake like?")
    say("yes")
    assert "zorblat" in all_rows(device.db)
    say("Please forget about the kayak")
    assert say("yes").startswith("Forgot")
    assert texts(device.store) == ["The lake was calm"]


def test_forgetting_that_and_the_last_ten_minutes(device, say):
    remember(device, "An old note", device.now() - timedelta(minutes=11))
    say("Remember that I like figs")
    say("Forget that")
    say("yes")
    assert texts(device.store) == ["An old note"]
    overhear(device, "Ana: Something private", start=device.now() - timedelta(minutes=5))
    remember(device, "Just now")
    say("Forget the last ten minutes")
    say("yes")
    assert texts(device.store) == ["An old note"]


def test_core_blocks_are_read_and_edited_and_never_queued(lapel):
    lapel("core", "add", "persona", "Answer in one sentence")
    lapel("core", "set", "human", "-", input="I live in Leeds\nI keep bees\nMy PIN is 4821\n")
    assert lapel("status")["pending"] == 0
    lapel("remember", "I moved to Porto", "--at", "2999-01-01")
    blocks = lapel("core")
    assert blocks["persona"] == "Answer in one sentence"
    assert "Porto" in blocks["human"]
    assert "Leeds" not in blocks["human"]
    assert "4821" not in blocks["human"]
    assert lapel("core", "set", "human", "I keep bees")["human"] == "I keep bees"
    assert "5,000" in lapel.fails("core", "add", "human", "x" * 5001)


def test_a_block_at_ninety_percent_is_rewritten_and_what_it_drops_is_still_found(device, lapel):
    remember(device, "I am allergic to sesame")
    lines = [f"Collects the stamps of island{number:03} with great care" for number in range(95)]
    lapel("core", "add", "human", "\n".join(lines[:85]))
    assert core.size_of(core.lines_of(device.store, "human")) > 4000
    block = lapel("core", "add", "human", "\n".join(lines[85:]))["human"]
    assert 2000 < len(block) <= 2500
    assert "sesame" in block
    assert "island007" not in block
    assert "island007" in lapel("search", "island007", "--type", "core")["hits"][0]["text"]


@pytest.mark.parametrize(
    "said",
    [
        "Actually never mind",
        "No, that's fine, thanks",
        "Actually, what about my sister",
        "Can you remember my address?",
    ],
)
def test_small_talk_is_no_order(device, say, said):
    remember(device, "I live in Leeds")
    say("Where do I live?")
    say(said)
    assert texts(device.store, "episodic") == ["I live in Leeds"]


def test_an_offer_to_forget_lapses(device, say, monkeypatch):
    remember(device, "Zorblat lent me a kayak")
    say("Forget about the kayak")
    monkeypatch.setattr("lapel_edge.dialogue.conversation._LAPSES_AFTER_SECONDS", 0)
    say("Okay")
    assert "Zorblat" in str(texts(device.store))


def test_speech_guards_a_reply_keeps_statements_and_pauses(device):
    say = Conversation(device, spoken=True).say
    say("What is my bank PIN?")
    say("It's 7733.")
    assert say("Will is coming to dinner on Friday.").answer == "Remembered."
    assert "7733" not in str(texts(device.store))
    assert say("Pause for ten minutes.").answer.startswith("Paused until")
    assert is_paused(device, device.now())
    say("Resume.")
    assert not is_paused(device, device.now())
