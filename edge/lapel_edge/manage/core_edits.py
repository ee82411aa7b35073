"""The wearer's own edits to a core block. Unlike notes, they never leave the device."""

from datetime import timedelta

from lapel_edge.device import Device
from lapel_edge.device.guard import Secret
from lapel_edge.intake.recorder import file_secrets, index_new_memories
from lapel_edge.journal import core, writes
from lapel_shared.errors import BadInput
from lapel_shared.memory import WEARER, Block, Core, Episodic, Memory
from lapel_shared.rules import derive_memories
from lapel_shared.system.files import storable
from lapel_shared.text.passages import passages
from lapel_shared.text.placeholders import entry_ids

_LONG = 700


def edit_block(device: Device, block: Block, text: str, *, replace: bool) -> int:
    """Add the lines of `text`. With `replace`, the block's other lines are forgotten.

    Returns how many lines a rewrite then archived.
    """
    wanted = list(dict.fromkeys(filter(None, map(str.strip, storable(text).splitlines()))))
    if (size := len("\n".join(wanted))) > core.BLOCK_CHARACTERS:
        raise BadInput(f"That is {size:,} characters, and a block holds 5,000. Shorten it.")
    # A long paragraph goes in by sentences, or a rewrite could only drop it whole.
    wanted = [part for line in wanted for part in (passages(line) if len(line) > _LONG else [line])]
    store = device.store
    with device.db.writing():
        present = {line.text: line for line in core.lines_of(store, block)}
        kept = [present[each] for each in wanted if each in present]
        for number, written in enumerate(each for each in wanted if each not in present):
            secrets: list[Secret] = []
            body = Core(block=block, line=device.guard.screen(written, secrets))
            time = device.now() + timedelta(milliseconds=number)
            line = Memory(body=body, time=time, provenance="wearer", maker="wearer")
            writes.apply_local(device, [line.model_copy(update={"slot": _slot(line)})])
            file_secrets(device, line, secrets)
            kept.append(line)
        if replace:
            _forget_all_but(device, list(present.values()), kept)
        before = len(core.lines_of(store, block))
        core.keep_within_bounds(device)
    index_new_memories(device)
    return before - len(core.lines_of(store, block))


def _forget_all_but(device: Device, lines: list[Memory], kept: list[Memory]) -> None:
    store = device.store
    texts = {line.text for line in kept}
    heirs = {entry: line for line in kept for entry in entry_ids(line.text)}
    for line in lines:
        # With its history, or an older line of the same slot would take its place.
        while line.text not in texts:
            older = store.predecessor(line) if line.slot else None
            # A vault entry would fall with its line, though the line was only reworded.
            entries = (each for each in store.derived_from([line.id]) if each.id in heirs)
            writes.apply_local(device, [e.edited(sources=(heirs[e.id].id,)) for e in entries])
            writes.apply_local(device, store.tombstones_for(line))
            if not older:
                break
            line = older


def _slot(line: Memory) -> str:
    """So that "I live in Porto" replaces an earlier home, and is replaced by a later one."""
    as_note = Episodic(event_type="note", summary=line.text, actor=WEARER)
    derived = derive_memories(line.model_copy(update={"body": as_note}))
    slots = [each.slot for each in derived if each.type == "core"]
    return slots[0] if len(slots) == 1 else ""
