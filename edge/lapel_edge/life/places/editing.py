"""Listing places, and what the wearer may change about one."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from lapel_edge.device import Device
from lapel_edge.life.places import known, privacy, sign_records, track
from lapel_edge.life.places.known import Place
from lapel_edge.life.places.settling import settle, stays_in, unsettle, visits
from lapel_shared.errors import BadInput, NotFound
from lapel_shared.system.files import storable
from lapel_shared.text.terms import fold

_LONGEST_NAME = 60
_COORDINATES = re.compile(r"\d\.\d{3}|\d°")


def listed(device: Device) -> list[dict[str, Any]]:
    """The most visited first."""
    settle(device)
    visited = visits(device.db)
    found = []
    for place in known.places(device.db):
        stays, seconds, last = visited.get(place.id, (0, 0, None))
        found.append(
            {
                "id": place.id,
                "name": place.name,
                "suggested": place.suggested,
                "private": place.private,
                "visits": stays,
                "hours": round(seconds / 3600, 2),
                "last_visit": last and datetime.fromtimestamp(int(last), device.zone).isoformat(),
                "link": place.point.link,
            }
        )
    return sorted(found, key=lambda place: (-place["visits"], -place["hours"]))


def exported(device: Device) -> Iterator[dict[str, Any]]:
    every, typed = listed(device), known.typed_names(device.db)
    points = {place.id: place.point._asdict() for place in known.places(device.db)}
    for place in sorted(every, key=lambda each: each["id"]):
        at, name = typed.get(place["id"], (None, None))
        kept = {**points[place["id"]], "typed_name": name, "typed_at": at}
        yield {**place, **kept, "type": "place", "id": f"place-{place['id']}"}
    for row in track.as_dicts(device.db):
        times = (datetime.fromtimestamp(row.pop(name), device.zone) for name in ("start", "end"))
        start, end = (time.isoformat() for time in times)
        yield {"type": "position", "time": start, "until": end, **row}


def find(device: Device, wanted: str) -> Place:
    """By id or by name."""
    settle(device)
    every, name = known.places(device.db), fold(wanted).removeprefix("the ")
    found = [place for place in every if str(place.id) == wanted] or [
        place for place in every if name and fold(place.name).removeprefix("the ") == name
    ]
    if len(found) > 1:
        raise NotFound("Several places have that name. Give an id from `lapel places`.")
    if not found:
        raise NotFound(f"No place has the id or name '{wanted}'. See `lapel places --all`.")
    return found[0]


def rename(device: Device, place: Place, name: str) -> None:
    name = " ".join(storable(name).split())
    if not 0 < len(name) <= _LONGEST_NAME:
        raise BadInput(f"Give a name of 1 to {_LONGEST_NAME} characters.")
    if device.guard.screen_question(name) != name or _COORDINATES.search(name):
        raise BadInput("Names are synced, so give one with no address, coordinates or secret.")
    with device.db.writing():
        # Later than every note so far, even one made in this second or under a wrong clock.
        latest = max((n.time for n in sign_records.every(device.db, only_given=True)), default=0)
        at = max(device.now().timestamp() - 0.5, latest + 0.5)
        known.set_typed_name(device.db, place.id, name, at)
        unsettle(device.db)
        settle(device)


def set_private(device: Device, place_id: int, private: bool, now: datetime) -> None:
    db = device.db
    with db.writing():
        known.set_private(db, place_id, private)
        if here := known.position_at(db, now.timestamp(), known.INDOORS):
            privacy.arrive(db, here)


def forget(device: Device, place: Place) -> None:
    """The place and every position in it go. Its memories stay, without its name."""
    db = device.db
    with db.writing():
        for sign in sign_records.every(db):
            seen_at = known.position_at(db, sign.time)
            if seen_at and seen_at.metres_to(place.point) <= 2 * known.RADIUS:
                sign_records.remove(db, sign.memory)
        for start, end in stays_in(db, place.id):
            track.erase_starting(db, start, end)
        spots = track.since(db, float("-inf"))
        near = [spot.start for spot in spots if spot.point.metres_to(place.point) <= known.RADIUS]
        track.erase_for_good(db, near)
        known.erase(db, place.id)
        unsettle(db)
        settle(device)
