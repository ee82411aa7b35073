"""Copying an embedded ledger into PostgreSQL. Rows go as they are, still sealed."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import sqlalchemy as sa

from lapel_cloud.ledger import postgres
from lapel_cloud.ledger.database import LEDGER_FILE
from lapel_cloud.ledger.ledger import Ledger
from lapel_cloud.ledger.tables import metadata, users
from lapel_shared.errors import LapelError

_ROWS_AT_ONCE = 200


def move_to_postgres(home: Path) -> dict[str, int]:
    """All or nothing. Returns how many rows each table had."""
    if not (url := postgres.configured_url()):
        raise LapelError(f"Set {postgres.URL_VARIABLE} to the PostgreSQL database to copy into.")
    if not (home / LEDGER_FILE).exists():
        raise LapelError(f"{home} holds no {LEDGER_FILE}. Set LAPEL_CLOUD_HOME to the old folder.")
    with (
        closing(Ledger(home, embedded=True)) as old,
        _alone_with(old) as source,
        closing(Ledger(home)) as new,
    ):
        try:
            with new.db.transaction(writing=True) as target:
                return _copy(source, target)
        except sa.exc.DBAPIError as error:
            raise postgres.unusable(url, error) from None


@contextmanager
def _alone_with(ledger: Ledger) -> Iterator[sa.Connection]:
    """A node that still had the file open would go on taking what the copy then lacks."""
    with ledger.db.engine.connect() as connection:
        try:
            for statement in ("busy_timeout=0", "locking_mode=EXCLUSIVE"):
                connection.exec_driver_sql(f"PRAGMA {statement}")
            connection.exec_driver_sql("BEGIN EXCLUSIVE")
        except sa.exc.OperationalError:
            raise LapelError(
                "The embedded ledger is in use. Stop `lapel-cloud serve` and try again."
            ) from None
        yield connection


def _copy(source: sa.Connection, target: sa.Connection) -> dict[str, int]:
    target.exec_driver_sql("LOCK TABLE users IN EXCLUSIVE MODE")
    if target.scalar(sa.select(users.c.id).limit(1)):
        raise LapelError("That database already has users. Copy into an empty one.")
    copied = dict.fromkeys(metadata.tables, 0)
    for table in metadata.sorted_tables:
        for rows in source.execute(table.select()).mappings().partitions(_ROWS_AT_ONCE):
            target.execute(table.insert(), [dict(row) for row in rows])
            copied[table.name] += len(rows)
    return copied
