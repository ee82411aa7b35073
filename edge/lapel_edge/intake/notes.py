"""Notes in the wearer's own words."""

from collections.abc import Sequence
from datetime import datetime

from lapel_edge.device import Device
from lapel_edge.guard import Secret
from lapel_edge.intake.recorder import index_new_memories, record
from lapel_shared.errors import BadInput
from lapel_shared.files import storable
from lapel_shared.memory import WEARER, Episodic, Memory

_MOST_CHARACTERS = 200_000


def remember(
    device: Device, text: str, at: datetime | None = None, *, previous: str = ""
) -> Memory:
    """`previous` is the question just before, to which the note may be the secret answer."""
    secrets: list[Secret] = []
    said = device.guard.screen(_checked(text), secrets, previous=previous)
    body = Episodic(event_type="note", summary=said, actor=WEARER)
    return _keep(device, Memory(body=body, time=at or device.now(), provenance="wearer"), secrets)


def correct(
    device: Device, text: str, question: str, cited: Sequence[Memory], at: datetime | None = None
) -> Memory:
    """Put right the answer to a guarded question. What was derived gives way; sources remain."""
    secrets: list[Secret] = []
    said = device.guard.screen(_checked(text), secrets, previous=question)
    correction = Memory(
        body=Episodic(event_type="correction", summary=said, details=question, actor=WEARER),
        time=at or device.now(),
        provenance="wearer",
        supersedes=tuple(memory.id for memory in cited if memory.sources),
    )
    return _keep(device, correction, secrets)


def _checked(text: str) -> str:
    if not (text := storable(text)):
        raise BadInput("The note is empty. Say what to remember.")
    if len(text) > _MOST_CHARACTERS:
        raise BadInput("That is too long for a note. Save it as a file, and use `lapel add`.")
    return text


def _keep(device: Device, note: Memory, secrets: list[Secret]) -> Memory:
    note = record(device, note, secrets)
    index_new_memories(device)
    return note
