"""Giving memories the name of their place, when the track or the name comes after them."""

from lapel_edge.device import Device
from lapel_edge.device.vault.captions import at_place
from lapel_edge.journal import writes
from lapel_edge.life.places import sign_records, signposts
from lapel_edge.life.places.known import whereabouts
from lapel_shared.memory import Memory, VaultEntry
from lapel_shared.system.clock import spell_time


def relabel(device: Device, since: float) -> None:
    """`placed` holds the names that this device gave, so that two devices never take turns."""
    db, edits = device.db, []
    for memory_id, time, present, ours in sign_records.labels_since(db, since):
        name, given = whereabouts(db, time)
        if name != ours:
            sign_records.set_label(db, memory_id, name)
            db.erase_on_commit()
        if name != present and (present in ("", ours) or (given and name != ours)):
            edits += _moved(device, memory_id, present, name, given)
    changes = writes.apply_local(device, edits)
    # What still waits to be sent goes as it is by then, and no sooner than it would have.
    waiting = device.outbox.memory_ids(batched_too=False) if changes else ()
    for change in changes:
        if change.id not in waiting:
            writes.queue(device, [change])


def _moved(device: Device, memory_id: str, old: str, new: str, given: bool) -> list[Memory]:
    """The source in its new place, and the vault captions that say where it was."""
    (source,) = device.store.get_many([memory_id])
    if (new := signposts.place_of(source, new, given)) == old:
        return []
    edits = [source.edited(body=source.body.model_copy(update={"place": new}))]
    when = f" on {spell_time(source.time)}"
    for entry in device.store.derived_from([memory_id]):
        if isinstance(entry.body, VaultEntry) and entry.body.caption.endswith(when):
            what = entry.body.caption.removesuffix(when).removesuffix(at_place(old))
            body = entry.body.model_copy(update={"caption": what + at_place(new) + when})
            edits.append(entry.edited(body=body))
    return edits
