"""The SQL database under the ledger."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from lapel_shared.errors import LapelError

LEDGER_FILE = "ledger.db"
_MIGRATIONS = Path(__file__).with_name("migrations")


class Database:
    def __init__(self, home: Path) -> None:
        path = home / LEDGER_FILE
        path.touch(mode=0o600)
        self.engine = sa.create_engine(
            sa.URL.create("sqlite", database=str(path)),
            connect_args={"timeout": 60, "isolation_level": None},
            max_overflow=-1,
            hide_parameters=True,
        )
        sa.event.listen(self.engine, "connect", _configure_sqlite)
        self._upgrade()

    @contextmanager
    def transaction(self, *, writing: bool) -> Iterator[sa.Connection]:
        """One consistent view of the ledger. A writer takes its lock at once, and so waits."""
        with self.engine.connect() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
            try:
                yield connection
                connection.commit()
            finally:
                erased = connection.info.pop("erased", False)
            if erased:  # the write-ahead log still holds the old pages
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def _upgrade(self) -> None:
        revisions = sorted(path.name[:4] for path in _MIGRATIONS.glob("versions/[0-9]*.py"))
        with self.transaction(writing=True) as connection:
            found = None
            if sa.inspect(connection).has_table("alembic_version"):
                found = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
            if found and found not in revisions:
                raise LapelError(f"The ledger has format {found}, from a later Lapel. Upgrade.")
            if found != revisions[-1]:
                from alembic import command, config

                settings = config.Config(attributes={"connection": connection})
                settings.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
                command.upgrade(settings, "head")


def _configure_sqlite(connection: Any, _: object) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
