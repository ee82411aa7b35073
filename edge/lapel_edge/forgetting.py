"""Forgetting a memory and all that rests on it, here and, at the next sync, everywhere."""

from collections.abc import Sequence

from lapel_edge.device import Device
from lapel_edge.intake import signposts
from lapel_edge.intake.recorder import index_new_memories
from lapel_shared.memory import Memory


def would_forget(device: Device, memories: Sequence[Memory]) -> list[Memory]:
    store = device.store
    chosen = [
        s.id for memory in _with_twins(device, memories) for s in store.tombstones_for(memory)
    ]
    return store.get_many([*chosen, *(memory.id for memory in store.derived_from(chosen))])


def forget(device: Device, memories: Sequence[Memory]) -> list[Memory]:
    """Returns everything that went."""
    store = device.store
    with device.db.writing():
        gone = would_forget(device, memories)
        for memory in _with_twins(device, memories):
            edits = signposts.without_sign(store, memory)
            device.outbox.add(store.apply([*edits, *store.tombstones_for(memory)]), "change")
    index_new_memories(device)
    return gone


def _with_twins(device: Device, memories: Sequence[Memory]) -> list[Memory]:
    """A fact can also be a core line, and a secret has an entry for each time that it was seen."""
    found = list(memories)
    for memory in memories:
        if memory.type == "vault":
            found += device.store.get_many(device.vault.with_same_value(memory.id))
        elif memory.slot:
            found += [m for m in device.store.derived_from(memory.sources) if m.slot == memory.slot]
    return list({memory.id: memory for memory in found}.values())
