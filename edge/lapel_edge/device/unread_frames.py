"""Frames taken on purpose and not yet read. They wait in the store, to outlast a power cut."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from lapel_shared.store.database import Database


class PackedFrame(NamedTuple):
    time: str
    ref: str
    screen: bool
    picture: bytes


def add(db: Database, frame: PackedFrame) -> None:
    with db.writing():
        db.rows("INSERT INTO unread_frames VALUES (?, ?, ?, ?)", *frame)


def oldest(db: Database) -> tuple[int, PackedFrame] | None:
    rows = db.rows("SELECT rowid, * FROM unread_frames ORDER BY rowid LIMIT 1")
    return (rows[0][0], PackedFrame(*rows[0][1:])) if rows else None


def erase(db: Database, key: int) -> None:
    with db.writing():
        db.rows("DELETE FROM unread_frames WHERE rowid = ?", key)
        db.erase_on_commit()


def erase_taken(db: Database, when: Callable[[datetime], bool]) -> None:
    for key, time in db.rows("SELECT rowid, time FROM unread_frames"):
        if when(datetime.fromisoformat(time)):
            erase(db, key)


def erase_all(db: Database) -> None:
    db.rows("DELETE FROM unread_frames")
