"""Decides, without loading much, whether the routines need another look."""

from lapel_edge.device import Device

_STATE = "routines"
_GROWTH = 200  # A large store is searched again only once it has changed by one part in this many.


def keep_routines(device: Device) -> None:
    """The state holds the id, time and stamp of each routine that this device made."""
    db = device.db
    state = db.get_state(_STATE, {"events": 0, "own": {}})
    own = state["own"]
    events = db.value("SELECT count(*) FROM memories WHERE type = 'episodic'")
    stale = {id_: time for id_, (time, stamp) in own.items() if _stamp(device, id_) != stamp}
    if not stale and abs(events - state["events"]) * _GROWTH <= events:
        return
    from lapel_edge.life.day.routines import revise

    kept = revise(device, set(own), stale)
    with db.writing():  # another command may have made one meanwhile
        kept |= db.get_state(_STATE, state)["own"].keys() - own.keys()
        stamps = {
            m.id: (m.time.timestamp(), _stamp(device, m.id)) for m in device.store.get_many(kept)
        }
        db.set_state(_STATE, {"events": events, "own": stamps})


def _stamp(device: Device, routine: str) -> int:
    """Changes when the routine falls, or when its evidence is edited, as by renaming a place."""
    return int(
        device.db.value(
            "SELECT total(coalesce(json_extract(record, '$.version[0]'), 1)) FROM citations "
            "JOIN memories ON id = source WHERE memory = ?",
            routine,
        )
    )
