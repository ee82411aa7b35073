"""Upkeep: the track becomes stays, stays become places, and memories take their names."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from math import inf

from lapel_edge.device import Device
from lapel_edge.life.places import known, track
from lapel_edge.life.places.geometry import Point
from lapel_edge.life.places.labels import relabel
from lapel_edge.life.places.track import Spot
from lapel_shared.store.database import Database

_SHORTEST_STAY = 300
_ARRIVING = (-120, 600)  # a sign seen later in a stay is more likely on a cup or a screen


def settle(device: Device) -> None:
    db = device.db
    if db.value("SELECT since FROM unsettled") is None:
        return
    with db.writing():
        if (since := db.value("SELECT since FROM unsettled")) is None:
            return
        _find_stays(db, since)
        renamed = _name_places(db)
        last = track.before(db, since - 1)
        relabel(device, -inf if renamed else (last.start if last else since) - known.FRESH)
        db.rows("UPDATE unsettled SET since = NULL")


def unsettle(db: Database) -> None:
    """Have everything worked out again."""
    db.rows("UPDATE unsettled SET since = ?", -inf)


def place_for(db: Database, point: Point) -> int:
    """The place that holds the point, which is new if none did."""
    if near := known.around(db, point):
        return near[0].id
    db.rows("INSERT INTO places (latitude, longitude) VALUES (?, ?)", *point)
    return int(db.value("SELECT last_insert_rowid()"))


def _find_stays(db: Database, since: float) -> None:
    start = db.value("SELECT coalesce(max(start), ?) FROM stays WHERE start < ?", -inf, since)
    db.rows("DELETE FROM stays WHERE start >= ?", start)
    for stay in list(_stays(track.since(db, start))):
        if stay.end - stay.start >= _SHORTEST_STAY:
            db.rows("INSERT INTO stays VALUES (?, ?, ?)", *stay[:2], place_for(db, stay.point))


def _stays(spots: Iterable[Spot]) -> Iterator[Spot]:
    """Runs of spots that keep near their centre, where each counts by how long it lasted."""
    stay, last, weight = None, None, 0.0
    for spot in spots:
        if stay and last and known.stayed_between(last, spot):
            stay = stay._replace(end=max(stay.end, spot.start))
        seconds = spot.end - spot.start + 1
        if (
            stay
            and spot.start - stay.end <= known.FRESH
            and stay.point.metres_to(spot.point) <= known.RADIUS
        ):
            weight += seconds
            centre = stay.point.towards(spot.point, seconds / weight)
            stay = Spot(stay.start, max(stay.end, spot.end), centre)
        else:
            if stay:
                yield stay
            stay, weight = spot, seconds
        last = spot
    if stay:
        yield stay


def _name_places(db: Database) -> bool:
    """The wearer's latest name, else the sign most often seen on arrival. True if any changed."""
    given = defaultdict(list)
    for place_id, time, name in db.rows(
        "SELECT id, typed_at, typed_name FROM places WHERE typed_name IS NOT NULL"
    ):
        given[place_id].append((time, name))
    for time, name in db.rows("SELECT time, place FROM signposts WHERE given"):
        if point := known.position_at(db, time):
            given[place_for(db, point)].append((time, name))
    signs: dict[int, Counter[str]] = defaultdict(Counter)
    for place_id, name in db.rows(
        """SELECT stays.place, signposts.place FROM stays CROSS JOIN signposts
           ON time BETWEEN start + ? AND min(end, start + ?) WHERE NOT given ORDER BY time DESC""",
        *_ARRIVING,
    ):
        signs[place_id][name] += 1
    changed = False
    for place in known.places(db):
        suggestion = "".join(name for name, _ in signs[place.id].most_common(1))
        own = max(given.get(place.id, ()), default=(0, ""))[1]
        naming = (own or suggestion, bool(suggestion and not own))
        if naming != (place.name, place.suggested):
            db.rows("UPDATE places SET name = ?, suggested = ? WHERE id = ?", *naming, place.id)
            db.erase_on_commit()
            changed = True
    db.rows(
        "DELETE FROM places WHERE name = '' AND NOT private AND id NOT IN (SELECT place FROM stays)"
    )
    if db.value("SELECT changes()"):
        db.erase_on_commit()
    return changed
