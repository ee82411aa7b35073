"""Choosing the procedure for a skill card."""

from lapel_edge.device import Device
from lapel_edge.packs.making import guarded
from lapel_shared.errors import BadInput
from lapel_shared.packs.cleansing import items_of
from lapel_shared.packs.contents import Procedure
from lapel_shared.packs.skill_card import skill_card


def card_for(device: Device, memory_id: str, name: str = "") -> str:
    """The text of a `SKILL.md`, cleansed as a pack is."""
    memory = device.store.find(memory_id)
    match items_of(guarded(device, [memory])) if memory.type == "procedural" else []:
        case [Procedure() as procedure]:
            return skill_card(procedure, name=name)
    raise BadInput(f"{memory.id} is not a procedure. Find one with `lapel list procedural`.")
