"""What the device does by itself, ahead of any search, because only it has the data or the right.

A skill is a module with two functions, each returning None for words that are not its business:
`answer(device, question, now)` changes nothing, and `obey(device, text, now)` carries out an order
in the wearer's own words. Both are called on every utterance, so they must import little.
"""

from datetime import datetime
from typing import Protocol

from lapel_edge.device import Device
from lapel_edge.dialogue.handlers import day, market, meetings, people, places, reminders
from lapel_edge.dialogue.handlers import recording as pausing
from lapel_shared.answer import Answer


class Skill(Protocol):
    def answer(self, device: Device, question: str, now: datetime) -> Answer | None: ...

    def obey(self, device: Device, text: str, now: datetime) -> Answer | None: ...


SKILLS: tuple[Skill, ...] = (
    pausing,
    market,
    meetings,
    reminders,
    places,
    people,
    day,
)


def answer(device: Device, question: str, now: datetime) -> Answer | None:
    return next(filter(None, (skill.answer(device, question, now) for skill in SKILLS)), None)


def obey(device: Device, text: str, now: datetime) -> Answer | None:
    return next(filter(None, (skill.obey(device, text, now) for skill in SKILLS)), None)
