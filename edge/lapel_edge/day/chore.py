"""Decides, without loading anything, whether the routines need another look."""

from lapel_edge.device import Device

_STATE = "routines"
_GROWTH = 200  # A large store is searched again only once it has changed by one part in this many.


def keep_routines(device: Device) -> None:
    state = device.db.recall(_STATE, {"events": 0, "known": {}, "versions": []})
    events = device.db.value("SELECT count(*) FROM memories WHERE type = 'episodic'")
    grown = abs(events - state["events"]) * _GROWTH > events
    if grown or _versions(device, state["known"]) != state["versions"]:
        from lapel_edge.day.routines import revise

        known = revise(device, state["known"])
        with device.db.writing():  # another command may have made one meanwhile
            others = device.db.recall(_STATE, state)["known"]
            known |= {id_: others[id_] for id_ in others.keys() - state["known"].keys()}
            state = {"events": events, "known": known, "versions": _versions(device, known)}
            device.db.note(_STATE, state)


def _versions(device: Device, known: dict[str, float]) -> list[int]:
    return [memory.version[0] for memory in device.store.get_many(sorted(known))]
