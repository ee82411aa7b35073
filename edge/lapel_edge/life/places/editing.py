"""Listing places, and what the wearer may change about one."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from lapel_edge.device import Device
from lapel_edge.life.places import known, privacy, track
from lapel_edge.life.places.known import Place
from lapel_edge.life.places.settling import settle, unsettle
from lapel_shared.errors import BadInput, NotFound
from lapel_shared.system.files import storable
from lapel_shared.text.terms import fold

_LONGEST_NAME = 60
_COORDINATES = re.compile(r"\d\.\d{3}|\d°")


def listed(device: Device) -> list[dict[str, Any]]:
    """The most visited first."""
    settle(device)
    query = "SELECT place, count(*), sum(end - start), max(end) FROM stays GROUP BY place"
    visited = {place_id: figures for place_id, *figures in device.db.rows(query)}
    found = []
    for place in known.places(device.db):
        visits, seconds, last = visited.get(place.id, (0, 0, None))
        found.append(
            {
                "id": place.id,
                "name": place.name,
                "suggested": place.suggested,
                "private": place.private,
                "visits": visits,
                "hours": round(seconds / 3600, 2),
                "last_visit": last and datetime.fromtimestamp(int(last), device.zone).isoformat(),
                "link": place.point.link,
            }
        )
    return sorted(found, key=lambda place: (-place["visits"], -place["hours"]))


def exported(device: Device) -> Iterator[dict[str, Any]]:
    for place in sorted(listed(device), key=lambda each: each["id"]):
        query = "SELECT latitude, longitude, typed_name, typed_at FROM places WHERE id = ?"
        (kept,) = device.db.query(query, [place["id"]])
        yield {**place, **kept, "type": "place", "id": f"place-{place['id']}"}
    for row in device.db.query("SELECT * FROM positions ORDER BY start"):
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
        latest = device.db.value("SELECT coalesce(max(time), 0) FROM signposts WHERE given")
        at = max(device.now().timestamp() - 0.5, latest + 0.5)
        device.db.rows(
            "UPDATE places SET typed_name = ?, typed_at = ? WHERE id = ?", name, at, place.id
        )
        unsettle(device.db)
        settle(device)


def set_private(device: Device, place_id: int, private: bool, now: datetime) -> None:
    db = device.db
    with db.writing():
        db.rows("UPDATE places SET private = ? WHERE id = ?", private, place_id)
        if here := known.position_at(db, now.timestamp(), known.INDOORS):
            privacy.arrive(db, here)


def forget(device: Device, place: Place) -> None:
    """The place and every position in it go. Its memories stay, without its name."""
    db = device.db
    with db.writing():
        for memory_id, time in db.rows("SELECT memory, time FROM signposts"):
            seen_at = known.position_at(db, time)
            if seen_at and seen_at.metres_to(place.point) <= 2 * known.RADIUS:
                db.rows("DELETE FROM signposts WHERE memory = ?", memory_id)
        for start, end in db.rows("SELECT start, end FROM stays WHERE place = ?", place.id):
            db.rows("DELETE FROM positions WHERE start >= ? AND start < ?", start, end)
        for spot in list(track.since(db, float("-inf"))):
            if spot.point.metres_to(place.point) <= known.RADIUS:
                db.rows("DELETE FROM positions WHERE start = ?", spot.start)
        db.rows("DELETE FROM places WHERE id = ?", place.id)
        db.erase_on_commit()
        unsettle(db)
        settle(device)
