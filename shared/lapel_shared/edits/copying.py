"""A source and what was drawn from it alone, under new ids.

A tombstone is permanent, so this is the only way to take a memory from other replicas and keep it.
"""

from lapel_shared.edits import withdrawal
from lapel_shared.edits.rewording import ids_of
from lapel_shared.memory import Change, Memory, Tombstone
from lapel_shared.rules.derivation import derive_memories
from lapel_shared.rules.meetings import is_meeting, is_transcript
from lapel_shared.store import Store
from lapel_shared.system.ids import new_id


def copied(store: Store, source: Memory, copy: Memory) -> tuple[list[Change], dict[str, str]]:
    """The changes that put `copy` beside the source, and each old id's new one.

    Vault entries move across with their ids, which placeholders hold.
    """
    ids = {source.id: copy.id}
    stones = withdrawal.marks_for_copy(store, source, copy)
    # The rules must find their own ids again, to tell which claims were corrected or forgotten.
    for old, new in zip(derive_memories(source), derive_memories(copy), strict=True):
        ids[held_as := ids_of(store, old)[-1]] = new.id
        if stone := store.tombstone(held_as):
            stones.append(Tombstone(id=new.id, type=stone.type, sources=(copy.id,)))
    family = _drawn_from_alone(store, source)
    ids = {each.id: each.id if each.type == "vault" else new_id() for each in family} | ids

    def moved(memory: Memory) -> Memory:
        return memory.edited(
            id=ids.get(memory.id, memory.id),
            sources=tuple(ids.get(each, each) for each in memory.sources),
            supersedes=tuple(ids.get(each, each) for each in memory.supersedes),
            superseded_by=None,
        )

    falling = {source.id, *(each.id for each in store.derived_from([source.id]))}
    later = [each for each in store.replacing(ids) if each.id not in falling]
    return [*map(moved, (copy, *family, *later)), *stones], ids


def _drawn_from_alone(store: Store, source: Memory) -> list[Memory]:
    """Each comes after what it cites. Minutes are left out, since upkeep draws them up again."""
    left = [m for m in store.derived_from([source.id]) if not (is_meeting(m) or is_transcript(m))]
    found = {source.id: source}
    while ready := [m for m in left if m.id not in found and found.keys() >= set(m.sources)]:
        found |= {each.id: each for each in ready}
    return list(found.values())[1:]
