"""Carrying what the wearer corrected or forgot elsewhere into what only this device holds."""

from collections.abc import Sequence

from lapel_edge import core
from lapel_edge.device import Device
from lapel_edge.guard import Secret
from lapel_edge.intake.recorder import file_secrets
from lapel_edge.meetings.register import forget_titles
from lapel_edge.reminders.book import note_request
from lapel_edge.upkeep import keep_up
from lapel_shared.ids import new_id
from lapel_shared.memory import Change, Core, Memory, Semantic, Tombstone
from lapel_shared.rewording import is_reworded, rederived
from lapel_shared.rules.meetings import is_meeting, is_transcript
from lapel_shared.store import Store


def touched_by(store: Store, changes: Sequence[Change]) -> list[Memory]:
    """To be called before they are applied: the memories that they may forget or correct."""
    return store.get_many(c.id for c in changes if isinstance(c, Tombstone) or c.supersedes)


def follow(device: Device, touched: Sequence[Memory]) -> bool:
    """Returns whether there was anything to follow."""
    store, gone, corrected = device.store, [], False
    for before in touched:
        if (stone := store.tombstone(before.id)) and (stone.type or before.is_source):
            twins = _core_twins(store, before)
            _make(device, [stone for line in twins for stone in store.tombstones_for(line)])
            gone.append(before)
        elif (after := store.get(before.id)) and is_reworded(before, after):
            _follow_correction(device, _guarded(device, after))
            corrected = True
    if gone or corrected:
        forget_titles(device, gone)
        core.keep_within_bounds(device)
        keep_up(device)
    return bool(gone) or corrected


def _guarded(device: Device, memory: Memory) -> Memory:
    """The cloud refuses what looks like a secret, but cannot know the vault's values."""
    secrets: list[Secret] = []
    clean = memory.rewritten(lambda text: device.guard.screen(text, secrets))
    if not secrets:
        return memory
    _make(device, [clean := clean.edited()])
    file_secrets(device, clean, secrets)
    return clean


def _follow_correction(device: Device, memory: Memory) -> None:
    store = device.store
    if isinstance(memory.body, Semantic):
        line = Core(block="human", line=memory.body.summary)
        store.apply(twin.edited(body=line, maker="wearer") for twin in _core_twins(store, memory))
    if not memory.is_source:
        return
    derived = store.derived_from([memory.id])
    changes, stale = rederived(store, memory)
    proposed = [each for each in derived if each.type == "core" and each.maker == "model"]
    lines = [each for each in (*stale, *proposed) if each.type == "core"]
    # Upkeep draws these up again.
    minutes = [m for m in derived if (is_meeting(m) or is_transcript(m)) and m.maker != "wearer"]
    _make(device, [Tombstone(id=each.id) for each in (*lines, *minutes)])
    for change in changes:  # a line that an earlier correction removed returns under another id
        returns = change.type == "core" and store.tombstone(change.id)
        _make(device, [change.model_copy(update={"id": new_id()}) if returns else change])
    db = device.db
    db.rows("DELETE FROM reminders WHERE memory = ? AND state IN ('set', 'away')", memory.id)
    if not db.value("SELECT 1 FROM reminders WHERE memory = ?", memory.id):
        note_request(device, memory)


def _make(device: Device, changes: Sequence[Change]) -> None:
    device.outbox.add(device.store.apply(changes), "change")


def _core_twins(store: Store, fact: Memory) -> list[Memory]:
    found = store.derived_from(fact.sources) if fact.slot else []
    return [each for each in found if each.type == "core" and each.slot == fact.slot]
