"""The places that the device knows, and which of them the wearer was in at a given time."""

from datetime import datetime
from typing import NamedTuple

from lapel_edge.device import Device
from lapel_edge.life.places import sign_records, track
from lapel_edge.life.places.geometry import Point
from lapel_shared.memory import Memory
from lapel_shared.store.database import Database

RADIUS = 75  # metres
INDOORS = 16 * 3600  # the longest that a lost fix is put down to a roof
SIGN_LASTS = 45 * 60
FRESH = 300
_COLD_START_METRES = 400
_METRES_A_DEGREE = 111_000


class Place(NamedTuple):
    id: int
    point: Point
    name: str
    suggested: bool  # the name is a sign's, not the wearer's
    private: bool


class Whereabouts(NamedTuple):
    name: str = ""
    given: bool = False  # by the wearer


def places(db: Database, south: float = -90, north: float = 90) -> list[Place]:
    rows = db.rows(
        """SELECT id, latitude, longitude, name, suggested, private FROM places
           WHERE latitude BETWEEN ? AND ?""",
        south,
        north,
    )
    return [Place(row[0], Point(*row[1:3]), row[3], bool(row[4]), bool(row[5])) for row in rows]


def around(db: Database, point: Point, metres: float = RADIUS) -> list[Place]:
    """Nearest first."""
    reach = metres / _METRES_A_DEGREE
    band = places(db, point.latitude - reach, point.latitude + reach)
    near = (place for place in band if place.point.metres_to(point) <= metres)
    return sorted(near, key=lambda place: place.point.metres_to(point))


def place_for(db: Database, point: Point) -> int:
    """The place that holds the point, which is new if none did."""
    if near := around(db, point):
        return near[0].id
    query = "INSERT INTO places (latitude, longitude) VALUES (?, ?) RETURNING id"
    return int(db.value(query, *point))


def is_private(db: Database, place_id: int | None) -> bool:
    return bool(db.value("SELECT private FROM places WHERE id = ?", place_id))


def set_private(db: Database, place_id: int, private: bool) -> None:
    db.rows("UPDATE places SET private = ? WHERE id = ?", private, place_id)


def set_name(db: Database, place_id: int, name: str, suggested: bool) -> None:
    db.rows("UPDATE places SET name = ?, suggested = ? WHERE id = ?", name, suggested, place_id)
    db.erase_on_commit()


def rename(db: Database, old: str, new: str) -> None:
    """Wherever the name is held, but for the memories that bear it."""
    db.rows("UPDATE places SET name = ? WHERE name = ?", new, old)
    db.rows("UPDATE places SET typed_name = ? WHERE typed_name = ?", new, old)
    sign_records.rename(db, old, new)


def typed_names(db: Database) -> dict[int, tuple[float, str]]:
    """By place: when the wearer typed a name for it, and which."""
    rows = db.rows("SELECT id, typed_at, typed_name FROM places WHERE typed_name IS NOT NULL")
    return {place_id: (time, name) for place_id, time, name in rows}


def set_typed_name(db: Database, place_id: int, name: str, time: float) -> None:
    db.rows("UPDATE places SET typed_name = ?, typed_at = ? WHERE id = ?", name, time, place_id)


def erase(db: Database, place_id: int) -> None:
    db.rows("DELETE FROM places WHERE id = ?", place_id)
    db.erase_on_commit()


def stayed_between(last: track.Spot, following: track.Spot) -> bool:
    """Whether a gap in the track was spent indoors. After a long one, a fix is slow to return."""
    gap = following.start - last.end
    reach = _COLD_START_METRES if gap > SIGN_LASTS else RADIUS
    return FRESH < gap <= INDOORS and last.point.metres_to(following.point) <= reach


def position_at(db: Database, time: float, lasts: float = SIGN_LASTS) -> Point | None:
    """Where a track ends, its last position `lasts` a while."""
    last, following = track.before(db, time), track.after(db, time)
    if last and following and stayed_between(last, following):
        return last.point
    ended = last and (not following or following.start - last.end > INDOORS)
    if last and ended and time - last.end <= lasts:
        return last.point
    gaps = [(max(time - spot.end, spot.start - time), spot) for spot in (last, following) if spot]
    return min(gaps)[1].point if gaps and min(gaps)[0] <= FRESH else None


def whereabouts(db: Database, time: float, lasts: float = SIGN_LASTS) -> Whereabouts:
    """The wearer's name for the place, else a sign just seen there, else one seen on a visit."""
    point = position_at(db, time, lasts)
    named = [place for place in around(db, point) if place.name] if point else []
    if own := next((place for place in named if not place.suggested), None):
        return Whereabouts(own.name, given=True)
    if sign := sign_records.latest_between(db, time - SIGN_LASTS, time):
        there = point and position_at(db, sign.time)
        if not (point and there) or point.metres_to(there) <= 2 * RADIUS:
            return Whereabouts(sign.place)
    return Whereabouts(named[0].name if named else "")


def current_place(device: Device, now: datetime) -> str:
    """The name of the place where the wearer is, or ""."""
    return whereabouts(device.db, now.timestamp(), INDOORS).name


def named_by(device: Device, name: str) -> tuple[Memory, ...]:
    """The note or the sign that a name came from, unless it was typed."""
    return tuple(device.store.get_many(sign_records.origin_of(device.db, name)))
