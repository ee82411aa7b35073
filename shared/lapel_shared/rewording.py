"""Correcting a memory in place. It keeps its id, so all that refers to it still does.

What it said before becomes a memory that cites it, and so is forgotten along with it.
"""

from typing import NamedTuple

from lapel_shared.ids import new_id
from lapel_shared.memory import Body, Memory
from lapel_shared.rules import derive_memories
from lapel_shared.store import Store

_VERSIONS_AHEAD = 100  # of the edits that a device may have made by itself while out of reach


class Rederived(NamedTuple):
    changes: list[Memory]
    stale: list[Memory]  # what the rules no longer find


def reworded(memory: Memory, body: Body) -> tuple[Memory, Memory]:
    """The memory with its new body, and its earlier wording."""
    earlier = Memory(
        body=memory.body,
        time=memory.time,
        provenance=memory.provenance,
        maker="wearer",
        sources=(memory.id,),
    )
    vouched = memory.type in ("semantic", "procedural")  # so that no sign or stranger replaces it
    changes = {
        "body": body,
        "maker": "wearer" if memory.sources else memory.maker,
        "provenance": "wearer" if vouched else memory.provenance,
        "supersedes": (*memory.supersedes, earlier.id),
        "version": (memory.version[0] + _VERSIONS_AHEAD, new_id()),
    }
    return memory.model_copy(update=changes), earlier


def is_reworded(before: Memory, after: Memory) -> bool:
    return after.version[0] - before.version[0] > _VERSIONS_AHEAD // 2


def is_earlier_wording(memory: Memory) -> bool:
    return memory.maker == "wearer" and memory.sources == (memory.superseded_by,)


def rederived(store: Store, source: Memory) -> Rederived:
    """How what the rules drew from a source must change, now that it has these words."""
    held = {each.id: each for each in store.derived_from([source.id])}
    found = {each.id: each for each in derive_memories(source)}
    changes = [
        held[each.id].edited(body=each.body) if each.id in held else each
        for each in found.values()
        if each.id not in held
        or (held[each.id].maker == "rules" and held[each.id].body != each.body)
    ]
    stale = [
        each
        for each in held.values()
        if each.maker == "rules" and each.sources == (source.id,) and each.id not in found
    ]
    return Rederived([each for each in changes if not store.is_barred(each)], stale)
