"""Decides, without loading much, whether the routines need another look."""

from lapel_edge.device import Device

_STATE = "routines"
_GROWTH = 200  # A large store is searched again only once it has changed by one part in this many.


def keep_routines(device: Device) -> None:
    """The state holds the id, time and stamp of each routine that this device made.

    A stamp changes when the routine falls, or its evidence is edited, as by renaming a place.
    """
    db, store = device.db, device.store
    state = db.get_state(_STATE, {"events": 0, "own": {}})
    own = state["own"]
    events = store.select(type="episodic").count()
    stale = {id_: time for id_, (time, stamp) in own.items() if store.source_versions(id_) != stamp}
    if not stale and abs(events - state["events"]) * _GROWTH <= events:
        return
    from lapel_edge.life.day.routines import revise

    kept = revise(device, set(own), stale)
    with db.writing():  # another command may have made one meanwhile
        kept |= db.get_state(_STATE, state)["own"].keys() - own.keys()
        stamps = {
            m.id: (m.time.timestamp(), store.source_versions(m.id)) for m in store.get_many(kept)
        }
        db.set_state(_STATE, {"events": events, "own": stamps})
