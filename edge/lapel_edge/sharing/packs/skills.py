"""Choosing the procedure for a skill card."""

from lapel_edge.device import Device
from lapel_edge.sharing.packs.lookup import find_memory
from lapel_edge.sharing.packs.making import guarded
from lapel_shared.errors import BadInput
from lapel_shared.packs.cleansing import items_of
from lapel_shared.packs.contents import Procedure
from lapel_shared.packs.skill_card import skill_card


def card_for(device: Device, memory_id: str, name: str = "") -> str:
    """The text of a `SKILL.md`, cleansed as a pack is. An installed one credits its author."""
    memory = find_memory(device, memory_id)
    if memory.private:
        raise BadInput(f"{memory.id} is private, so it is not written out for others.")
    if memory.type == "procedural":
        # An installed one skips the guard, whose blanks would confirm its author's guesses.
        match items_of([memory] if memory.pack else guarded(device, [memory])):
            case [Procedure() as procedure]:
                author = memory.pack.author if memory.pack else ""
                name = device.guard.redact(name)  # a folder's, and it goes into the card
                return skill_card(procedure, name=name, author=author)
    raise BadInput(f"{memory.id} is not a procedure. Find one with `lapel list procedural`.")
