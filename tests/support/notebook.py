"""A device filled with dated notes, for the tests of answers."""

from contextlib import contextmanager
from datetime import datetime
from zoneinfo import ZoneInfo

from lapel_edge.device import Device
from lapel_edge.intake.notes import remember
from lapel_shared.answer import answer_offline

ZONE = ZoneInfo("Europe/Lisbon")
NOW = datetime(2026, 5, 28, 21, tzinfo=ZONE)  # a Thursday


@contextmanager
def noted(home, notes):
    """Each note is a time in this year, as "05-28 21", and its words."""
    with Device(home) as device:
        for time, note in sorted(notes):
            at = datetime.strptime(f"{NOW.year}-{time}", "%Y-%m-%d %H").replace(tzinfo=ZONE)
            remember(device, note, at, index=False)
        device.store.vectors.catch_up()
        yield device


def asked(device, question, *previous):
    return answer_offline(device.store, question, now=NOW, previous=previous)


def said(device, question, *previous):
    """Empty for a refusal."""
    found = asked(device, question, *previous)
    return found.text if found else ""


def lead(text):
    """The answer itself, without the quotation and the attribution that follow it."""
    return text.partition("“")[0].partition(" You noted")[0].lower()


def cited_notes(answer):
    return sorted(memory.text for memory in answer.sources if memory.is_source)
