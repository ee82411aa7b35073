"""The memories that no pack may hold."""

import re

from lapel_shared.memory import Core, Memory, Semantic
from lapel_shared.rules import derive_memories
from lapel_shared.store import Store

_THE_WEARER = re.compile(r"(?:the )?(?:me|myself|i|wearer|user)|我|用户", re.IGNORECASE)


def is_personal(memory: Memory) -> bool:
    """Whether it is a vault entry, a core line, or a fact about the wearer."""
    if isinstance(body := memory.body, Semantic):
        subjects = (body.name, *body.path[:2], memory.slot.partition("/")[0])
        return any(map(_THE_WEARER.fullmatch, subjects))
    return memory.type in ("core", "vault")


def is_barred(store: Store, memory: Memory) -> bool:
    """Whether it is personal, is from another's pack, or says what a `human` line says.

    The cloud holds no core lines, so they are worked out again from the wearer's notes.
    """
    if memory.pack or is_personal(memory):
        return True
    if memory.type == "episodic":
        return bool(_human_slots(memory))
    if memory.type != "semantic" or not memory.slot:
        return False
    twin = store.db.value("SELECT 1 FROM memories WHERE slot = ? AND type = 'core'", memory.slot)
    return bool(twin) or any(memory.slot in _human_slots(s) for s in store.get_many(memory.sources))


def _human_slots(source: Memory) -> set[str]:
    derived = derive_memories(source) if source.provenance == "wearer" else []
    return {m.slot for m in derived if isinstance(m.body, Core) and m.body.block == "human"}
