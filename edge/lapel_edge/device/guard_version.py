"""Which version of the guard has seen the whole store, and how far a rescan has got."""

from lapel_shared.store import Store

GUARD_VERSION = 1
"""Raise it when the guard finds what it used to miss, and every older store asks for a rescan."""

_SEEN, _REACHED = "guard_version", "rescan"


def note_if_new(store: Store) -> None:
    if is_behind(store) and not store.select().ids(limit=1):
        finish(store)


def is_behind(store: Store) -> bool:
    return bool(store.db.get_state(_SEEN, 0) < GUARD_VERSION)


def reached(store: Store) -> int:
    """The arrival number of the last memory that an interrupted rescan dealt with."""
    version, arrival = store.db.get_state(_REACHED) or (0, 0)
    return int(arrival) if version == GUARD_VERSION else 0


def reach(store: Store, arrival: int) -> None:
    store.db.set_state(_REACHED, [GUARD_VERSION, arrival])


def finish(store: Store) -> None:
    with store.db.writing():
        store.db.set_state(_SEEN, GUARD_VERSION)
        store.db.drop_state(_REACHED)
