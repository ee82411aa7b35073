"""Running short of disk."""

import logging
import shutil
from contextlib import suppress
from pathlib import Path

from lapel_shared.store.database import Database

log = logging.getLogger("lapel")

LITTLE_BYTES = 100 << 20
_RESERVE_FILE = "reserve"
_RESERVE_BYTES = 1 << 20


def free_bytes(home: Path) -> int:
    return shutil.disk_usage(home).free


def tend_reserve(home: Path) -> None:
    """Even reading the store takes a little space, so some is kept back to give up when full."""
    reserve, free = home / _RESERVE_FILE, free_bytes(home)
    with suppress(OSError):
        if free < _RESERVE_BYTES // 4:
            reserve.unlink(missing_ok=True)
        elif free > 4 * _RESERVE_BYTES and not reserve.exists():
            reserve.write_bytes(bytes(_RESERVE_BYTES))


def shed_pictures(db: Database, most_bytes: float) -> None:
    """Drop the oldest ambient pictures that await the cloud. Their text still goes."""
    if free_bytes(db.path.parent) < LITTLE_BYTES:
        most_bytes = 0
    shed = db.rows(
        """UPDATE outbox SET picture = NULL WHERE turn IN (
               SELECT turn FROM (
                   SELECT turn, sum(length(picture)) OVER (ORDER BY turn DESC) AS newer
                   FROM outbox WHERE length(picture) AND ambient_since)
               WHERE newer > ?) RETURNING turn""",
        most_bytes,
    )
    if shed:
        if not (before := db.get_state("pictures_shed", 0)):
            log.warning("The outbox is full, so old ambient pictures are shed. Their text is kept.")
        db.set_state("pictures_shed", before + len(shed))
        db.erase_on_commit()
