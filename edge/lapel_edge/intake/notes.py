"""Notes in the wearer's own words."""

from datetime import datetime

from lapel_edge.device import Device
from lapel_edge.guard import Secret
from lapel_edge.intake.recorder import index_new_memories, record
from lapel_shared.errors import BadInput
from lapel_shared.files import storable
from lapel_shared.memory import WEARER, Episodic, Memory

_MOST_CHARACTERS = 200_000


def remember(device: Device, text: str, at: datetime | None = None) -> Memory:
    text = storable(text)
    if not text:
        raise BadInput("The note is empty. Say what to remember.")
    if len(text) > _MOST_CHARACTERS:
        raise BadInput("That is too long for a note. Save it as a file, and use `lapel add`.")
    secrets: list[Secret] = []
    body = Episodic(event_type="note", summary=device.guard.screen(text, secrets), actor=WEARER)
    note = record(device, Memory(body=body, time=at or device.now(), provenance="wearer"), secrets)
    index_new_memories(device)
    return note
