from datetime import datetime

import pytest

from lapel_edge.dialogue.asking import ask
from lapel_edge.intake.recorder import record
from lapel_shared.memory import WEARER, Episodic, Memory


class Diary:
    """Captures and questions, at local times written like 03-10T09:30."""

    def __init__(self, device):
        self.device = device

    def time(self, text):
        return datetime.fromisoformat(f"2026-{text}").replace(tzinfo=self.device.zone)

    def add(self, when, kind, text="", provenance="seen", **fields):
        body = Episodic(event_type=kind, summary=text, **fields)
        return record(
            self.device, Memory(body=body, time=self.time(when), provenance=provenance), []
        )

    def note(self, when, text):
        return self.add(when, "note", text, "wearer", actor=WEARER)

    def at(self, when, place):
        return self.add(when, "sight", place=place)

    def ask(self, question, now="03-11T20:00"):
        return ask(self.device, question, now=self.time(now), offline=True)


@pytest.fixture
def diary(device):
    return Diary(device)
