"""What the day keeps beside memories: how a frame looked, and what no routine may hold."""

from lapel_shared.store.database import Database

_LISTED = "memory IN (SELECT value FROM json_each(?))"


def keep_signature(db: Database, memory_id: str, signature: bytes) -> None:
    db.rows("INSERT INTO signatures VALUES (?, ?)", memory_id, signature)


def signatures(db: Database, memory_ids: list[str]) -> dict[str, bytes]:
    return dict(db.rows(f"SELECT memory, signature FROM signatures WHERE {_LISTED}", memory_ids))


def unwanted_steps(db: Database) -> list[str]:
    return db.column("SELECT memory FROM unwanted_steps")


def any_unwanted(db: Database, memory_ids: list[str]) -> bool:
    return bool(db.value(f"SELECT 1 FROM unwanted_steps WHERE {_LISTED}", memory_ids))


def mark_unwanted(db: Database, memory_ids: list[str]) -> bool:
    """Those that are still in the store. Returns whether any was new."""
    return db.changed(
        """INSERT OR IGNORE INTO unwanted_steps
           SELECT id FROM memories WHERE id IN (SELECT value FROM json_each(?))""",
        memory_ids,
    )
