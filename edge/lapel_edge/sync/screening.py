"""Corrections that were typed in the dashboard pass the guard as they arrive.

The cloud refuses what looks like a secret, but cannot know the vault's values. One that is typed
into a correction spreads to its history and to what is drawn from it, and any of those may arrive
by itself, in any order.
"""

from collections.abc import Iterable

from lapel_edge.device import Device
from lapel_edge.device.guard import Secret
from lapel_edge.intake.recorder import file_secrets
from lapel_edge.journal import writes
from lapel_shared.edits.rewording import corrections_in
from lapel_shared.memory import Change, Memory

_UNSCREENED = "unscreened_corrections"


def screen(device: Device, arrived: Iterable[Change]) -> bool:
    """Returns whether any changed. Corrections that came to a locked vault are screened again."""
    store, waiting = device.store, device.db.get_state(_UNSCREENED, [])
    due = [c.id for c in arrived if isinstance(c, Memory) and _rests_on_a_correction(device, c)]
    if not (due or waiting):
        return False
    knows_all = device.vault.knows_all()
    device.db.set_state(_UNSCREENED, [] if knows_all else sorted({*waiting, *due}))
    if knows_all:  # what was drawn from them meanwhile, such as a core line, has the same words
        due += [*waiting, *(each.id for each in store.derived_from(waiting))]
    held = filter(None, map(store.get, dict.fromkeys(due)))  # one by one: each can scrub the rest
    return sum(_screen(device, each) for each in held if each.type != "vault") > 0


def _rests_on_a_correction(device: Device, memory: Memory) -> bool:
    kin = (memory, *device.store.get_many(memory.sources))
    return memory.maker == "wearer" or any(corrections_in(each.version[0]) for each in kin)


def _screen(device: Device, memory: Memory) -> bool:
    secrets: list[Secret] = []
    # What was typed meets the whole guard. Elsewhere, only the vault's own values are sought.
    found = None if corrections_in(memory.version[0]) else ()
    clean = memory.rewritten(
        lambda text: device.guard.screen(text, secrets, found=found, cleared=memory.cleared)
    )
    if clean == memory:
        return False
    # The rules name a slot with the words of its fact.
    slot = memory.slot if device.guard.screen(memory.slot, [], found=[]) == memory.slot else ""
    writes.change(device, [clean := clean.edited(slot=slot)])
    file_secrets(device, clean, secrets)
    return True
