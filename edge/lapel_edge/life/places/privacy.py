"""Whether the wearer is in a private place.

It is kept apart from the track, so that neither a lost fix nor a forgotten hour ends the pause.
"""

from lapel_edge.life.places import known
from lapel_edge.life.places.geometry import Point
from lapel_shared.store.database import Database

_LEFT_METRES = 2 * known.RADIUS  # a fix wanders indoors


def is_inside(db: Database) -> bool:
    return known.is_private(db, db.get_state("private_place"))


def arrive(db: Database, point: Point) -> None:
    """The wearer is here now."""
    was = db.get_state("private_place")
    inside = [
        place.id
        for place in known.around(db, point, _LEFT_METRES)
        if place.private and (place.id == was or place.point.metres_to(point) <= known.RADIUS)
    ]
    if (place_id := next(iter(inside), None)) != was:
        db.set_state("private_place", place_id)


def leave(db: Database) -> None:
    """On the wearer's word, until a fix says otherwise."""
    db.set_state("private_place", None)
