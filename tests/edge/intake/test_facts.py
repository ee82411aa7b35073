"""What is true now: facts end and are added to, and history stays."""

from datetime import timedelta

import pytest

from lapel_edge.intake.notes import remember
from lapel_edge.life.people.person import everyone, look_up
from lapel_edge.manage.forgetting import forget
from lapel_shared.rules import derive_memories
from tests.support.world import NOON


def tell(device, *texts):
    return [
        remember(device, text, NOON + timedelta(days=day), index=False)
        for day, text in enumerate(texts)
    ]


def held(device, kind="semantic", **options):
    return " ".join(each.text for each in device.store.memories([kind], **options))


@pytest.mark.parametrize(
    ("before", "ending", "ended", "kept"),
    [
        (
            "I take metformin. I take ramipril.",
            "I stopped taking metformin",
            "take met",
            "ramipril",
        ),
        ("taking sertraline every day", "my gp took me off sertraline", "every day", "off"),
        ("I take metformin", "I switched from metformin to insulin", "take met", "insulin"),
        ("I drive a Skoda Fabia. I own a kayak.", "I sold the car", "drive", "kayak"),
        ("I drive a Skoda Fabia. I own a kayak.", "sold the skoda", "drive", "kayak"),
        ("I drive a Skoda Fabia. I own a kayak.", "I sold my kayak", "own", "drive"),
        ("I borrowed the drill from Ana", "I gave the drill back", "borrowed", "back"),
        ("the tent is in the loft", "um moved the tent to the garage", "loft", "garage"),
        ("My bank is Monzo", "I switched my bank to Starling", "Monzo", "Starling"),
        ("I use Vim. I use Gimp.", "I switched from Vim to Emacs", "use Vim", "Gimp"),
        ("I work at Bosch. I also work at Aldi.", "I quit Aldi", "work at Aldi", "work at Bosch"),
        ("Dr Ida Roth lives in Ulm", "Ida Roth moved to Graz", "Ulm", "Graz"),
    ],
)
def test_a_fact_ends_and_stays_as_history(device, before, ending, ended, kept):
    _, note = tell(device, before, ending)
    assert ended not in held(device) + held(device, "core")
    assert kept in held(device) and ended in held(device, history=True)
    device.store.apply(derive_memories(note))  # as a replica reads the source by itself
    assert ended not in held(device)
    forget(device, [note])
    assert ended in held(device)


@pytest.mark.parametrize(
    ("before", "later"),
    [
        ("Maren works at Bosch", "Maren also works at Aldi"),
        ("I work at Bosch", "I quit Facebook"),
        ("I drive a Skoda Fabia", "I nearly sold the car"),
        ("I drive a Skoda Fabia", "I sold Ana's car"),
        ("I drive a Skoda Fabia", "Ana sold the car"),
        ("My red bike is in the shed. My blue bike is in the hall.", "I sold the bike"),
        ("I take metformin", "Ana stopped taking metformin"),
        ("Mr Lee lives in Ulm", "Mrs Lee lives in Graz"),
        ("My wife is Ana", "my wife is preggers"),
    ],
)
def test_other_words_end_nothing(device, before, later):
    tell(device, before, later)
    assert not any(each.superseded_by for each in device.store.memories(history=True))


def test_a_name_with_and_without_its_title_is_one_person(device):
    tell(device, "Dr Ida Roth is my dentist", "Ida Roth lives in Ulm")
    assert everyone(device.store) == ["Dr Ida Roth"]
    assert len(look_up(device.store, "Dr Ida Roth", NOON).facts) == 2
