"""Whether some text is left to the cloud, and which secrets have yet to be looked for in it."""

from lapel_shared.store.database import Database

# A sealed value may not be stored in the clear even for this, so only its own process keeps it.
_values: dict[str, str] = {}


def has_evicted(db: Database) -> bool:
    return bool(db.get_state("has_evicted"))


def note_eviction(db: Database) -> None:
    db.set_state("has_evicted", True)


def owe_scrub(db: Database, entry_id: str, value: str) -> None:
    db.set_state("scrubs_owed", sorted({*scrubs_owed(db), entry_id}))
    _values[entry_id] = value


def scrubs_owed(db: Database) -> dict[str, str | None]:
    """By vault entry, with the value if this process was told it."""
    return {entry_id: _values.get(entry_id) for entry_id in db.get_state("scrubs_owed", [])}


def settle_scrubs(db: Database, entry_ids: list[str]) -> None:
    with db.writing():
        db.set_state("scrubs_owed", sorted(scrubs_owed(db).keys() - entry_ids))
    for entry_id in entry_ids:
        _values.pop(entry_id, None)
