"""The SQL database under the ledger."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from lapel_cloud.ledger import jobs, postgres
from lapel_shared.errors import LapelError

LEDGER_FILE = "ledger.db"
_MIGRATIONS = Path(__file__).with_name("migrations")


class Database:
    """The PostgreSQL that LAPEL_DATABASE_URL names, or else an SQLite file in `home`."""

    def __init__(self, home: Path, *, embedded: bool = False) -> None:
        url = None if embedded else postgres.configured_url()
        self.shared = url is not None
        self.engine = postgres.connect(url) if url else _connect_sqlite(home / LEDGER_FILE)
        try:
            self._upgrade()
        except sa.exc.DBAPIError as error:
            self.engine.dispose()
            if url:
                raise postgres.unusable(url, error) from None
            raise

    @contextmanager
    def transaction(self, *, writing: bool) -> Iterator[sa.Connection]:
        """A reader sees one moment throughout.

        A writer locks all of SQLite at once. In PostgreSQL it must lock the user's row itself.
        """
        with self.engine.connect() as connection:
            if not self.shared:
                connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
            elif not writing:
                connection.execution_options(isolation_level="REPEATABLE READ")
            try:
                yield connection
                connection.commit()
            finally:
                erased = not connection.invalidated and connection.info.pop("erased", False)
            if erased and not self.shared:  # the write-ahead log still holds the old pages
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def _upgrade(self) -> None:
        revisions = sorted(path.name[:4] for path in _MIGRATIONS.glob("versions/[0-9]*.py"))
        with self.transaction(writing=True) as connection:
            if self.shared:
                postgres.lock_schema(connection)
                jobs.install(connection)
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


def _connect_sqlite(path: Path) -> sa.Engine:
    path.touch(mode=0o600)
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(path)),
        connect_args={"timeout": 60, "isolation_level": None},
        max_overflow=-1,
        hide_parameters=True,
    )
    sa.event.listen(engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: Any, _: object) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
