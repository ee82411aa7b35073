"""An SQLCipher file, behind sqlite-utils."""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlcipher3.dbapi2 as sqlcipher

from lapel_shared.errors import LapelError
from lapel_shared.text.terms import fold

# sqlite-utils only recognises the exceptions of the driver that it finds under this name.
sys.modules.setdefault("pysqlite3", sqlcipher)
sys.modules.setdefault("pysqlite3.dbapi2", sqlcipher)

from sqlite_utils import Database as Tables  # noqa: E402
from sqlite_utils import Migrations  # noqa: E402

__all__ = ["Database", "Migrations", "StoreUnreadable", "Tables"]

_BUSY_SECONDS = 60


class StoreUnreadable(LapelError):
    """The key does not open the file."""


class Database(Tables):
    """A connection, for one thread at a time. Others, in any process, may share the file."""

    def __init__(self, path: Path, key: bytes, *, durable: bool = True) -> None:
        path.touch(mode=0o600)
        connection = sqlcipher.connect(
            str(path), timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        self.path = path
        self._erasing = False
        connection.execute(f"PRAGMA key=\"x'{key.hex()}'\"")
        connection.execute("PRAGMA cipher_log_level=NONE")
        if not connection.execute("PRAGMA cipher_version").fetchone():
            raise LapelError("This SQLite cannot encrypt. Reinstall the sqlcipher3 package.")
        try:
            with self._explained():
                if not path.stat().st_size:  # so that erased pictures give their space back
                    connection.execute("PRAGMA auto_vacuum=FULL")
                _use_write_ahead_log(connection)
        except sqlcipher.DatabaseError:
            connection.close()
            raise StoreUnreadable(
                f"{path} is damaged, or does not open with the key beside it. "
                "Put back a copy of the two that belong together."
            ) from None
        connection.execute(f"PRAGMA synchronous={'FULL' if durable else 'NORMAL'}")
        connection.execute("PRAGMA foreign_keys=ON")
        connection.execute("PRAGMA secure_delete=ON")
        connection.create_function("fold", 1, fold, deterministic=True)
        super().__init__(connection, execute_plugins=False)

    def migrate(self, migrations: Migrations) -> None:
        if migrations.pending(self):
            with self.writing():  # so that two first runs don't both apply them
                migrations.apply(self)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A transaction that takes the write lock at once, so that it waits instead of failing."""
        if self.conn.in_transaction:
            yield
            return
        with self._explained():
            self.conn.execute("BEGIN IMMEDIATE")
            try:
                yield
                self.commit()
            except BaseException:
                self.rollback()
                raise
            if self._erasing:
                self._erasing = False
                self.conn.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def erase_on_commit(self) -> None:
        """Empty the write-ahead log after this transaction, since it holds the old pages."""
        self._erasing = True

    def rows(self, sql: str, *parameters: Any) -> list[Any]:
        """Run a statement. A list parameter goes in as JSON, to be read with `json_each(?)`."""
        bound = [json.dumps(each) if isinstance(each, list) else each for each in parameters]
        return self.conn.execute(sql, bound).fetchall()

    def column(self, sql: str, *parameters: Any) -> list[Any]:
        return [row[0] for row in self.rows(sql, *parameters)]

    def value(self, sql: str, *parameters: Any) -> Any:
        return next(iter(self.column(sql, *parameters)), None)

    def changed(self, sql: str, *parameters: Any) -> bool:
        """Run a statement, and say whether it touched any row."""
        self.rows(sql, *parameters)
        return bool(self.value("SELECT changes()"))

    def size(self) -> int:
        """In bytes, without the write-ahead log."""
        return int(self.value("PRAGMA page_count")) * int(self.value("PRAGMA page_size"))

    def get_state(self, name: str, default: Any = None) -> Any:
        """A small named value, as `set_state` saved it."""
        saved = self.value("SELECT value FROM state WHERE name = ?", name)
        return default if saved is None else json.loads(saved)

    def set_state(self, name: str, value: Any) -> None:
        with self.writing():
            self.rows("REPLACE INTO state VALUES (?, ?)", name, json.dumps(value))

    def drop_state(self, *patterns: str) -> None:
        for pattern in patterns:
            self.rows("DELETE FROM state WHERE name GLOB ?", pattern)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlcipher.OperationalError as error:
            if "locked" in str(error):
                cause = "Another Lapel command is holding the store. Try again when it ends."
            elif any(sign in str(error) for sign in ("full", "I/O", "readonly", "unable to open")):
                cause = (
                    f"Cannot write to {self.path.parent}: the disk is full or read-only. "
                    "What was saved is safe; free some space and try again."
                )
            else:
                raise
            raise LapelError(cause) from None


def _use_write_ahead_log(connection: Any) -> None:
    # Changing the journal mode ignores the busy timeout, and two first runs may meet here.
    for _ in range(100):
        try:
            connection.execute("PRAGMA journal_mode=WAL").fetchone()
        except sqlcipher.OperationalError as error:
            if "locked" not in str(error):
                raise
            time.sleep(0.05)
        else:
            return
    connection.execute("PRAGMA journal_mode=WAL").fetchone()
