"""Backing up the ledger with its keys. Rows go as they are, so either database can take them."""

import base64
import json
import secrets
import shutil
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from nacl.pwhash import argon2id

from lapel_cloud.cloud import Cloud
from lapel_cloud.identity import load_identity, tls_path
from lapel_cloud.ledger.backed_up import marking_backed_up
from lapel_cloud.ledger.database import LEDGER_FILE, Database
from lapel_cloud.ledger.sealing import Key, master_key_path
from lapel_cloud.ledger.tables import devices, invites, metadata, offers, pictures, sign_ins, users
from lapel_cloud.settings import SETTINGS_FILE
from lapel_shared.errors import LapelError
from lapel_shared.formats import backup_file
from lapel_shared.system.files import write_private
from lapel_shared.text.display import count

_KIND = "cloud"
_PASSES, _MEMORY_BYTES = 3, 64 << 20  # fixed by the archive's version
_ROWS_AT_ONCE = 100
_LEFT_OUT = (pictures, invites, sign_ins)  # an invite or link used since would work again
_REVISION = sa.text("SELECT version_num FROM alembic_version")


def back_up(cloud: Cloud, target: Path, passphrase: str) -> Path:
    """To a file, or to a new file in a folder. Nodes may go on serving."""
    now = datetime.now(UTC).replace(microsecond=0)
    path = target / f"lapel-cloud-{now:%Y%m%d-%H%M%S}.backup" if target.is_dir() else target
    load_identity(cloud.home)  # made now, if the cloud has never served
    files = {name: file.read_bytes().hex() for name, file in _files(cloud.home) if file.exists()}
    salt, key = secrets.token_hex(argon2id.SALTBYTES), Key()
    header = {"salt": salt, "key": _key_from(passphrase, salt).seal(key.raw, _KIND).hex()}
    with marking_backed_up(cloud.ledger), cloud.ledger.db.transaction(writing=False) as connection:
        manifest = {"made": now.isoformat(), "revision": connection.scalar(_REVISION), **files}
        backup_file.write(path, _KIND, header, key.raw, _records(connection, manifest))
    return path


def restore(home: Path, path: Path, passphrase: str, ask: Callable[[str], None]) -> dict[str, Any]:
    """All or nothing. `ask` is given a question before any user is lost, and raises to say no."""
    key_from = cache(_key_from)

    def file_key(header: backup_file.Header) -> bytes:
        try:
            return key_from(passphrase, header["salt"]).open(bytes.fromhex(header["key"]), _KIND)
        except LapelError:
            raise LapelError(f"Wrong passphrase. Give the one that {path} was made with.") from None

    for _ in backup_file.read(
        path, _KIND, file_key
    ):  # checked to its end before anything is touched
        pass
    records = map(json.loads, backup_file.read(path, _KIND, file_key))
    manifest = next(records)
    with _alone_with_ledger(home) as connection:
        if manifest["revision"] > connection.scalar(_REVISION):
            raise LapelError(f"{path} is from a later Lapel. Upgrade Lapel.")
        if held := _count_users(connection):
            ask(f"Replace this cloud's {count(held, 'user')} with the backup's?")
        _replace_rows(connection, records)
        _replace_files(home, manifest)
        restored = _count_users(connection)
    shutil.rmtree(home / "cache", ignore_errors=True)
    return {"made": manifest["made"], "users": restored}


def _files(home: Path) -> list[tuple[str, Path]]:
    settings = home / SETTINGS_FILE
    return [("master_key", master_key_path(home)), ("tls", tls_path(home)), ("settings", settings)]


def _key_from(passphrase: str, salt: str) -> Key:
    typed = unicodedata.normalize("NFKC", passphrase).encode(errors="surrogateescape")
    return Key(argon2id.kdf(32, typed, bytes.fromhex(salt), _PASSES, _MEMORY_BYTES))


def _records(connection: sa.Connection, manifest: dict[str, Any]) -> Iterator[bytes]:
    yield json.dumps(manifest).encode()
    for table in metadata.sorted_tables:
        if table not in _LEFT_OUT:
            found = connection.execute(table.select().execution_options(yield_per=_ROWS_AT_ONCE))
            for rows in found.mappings().partitions():
                record = [table.name, [dict(row) for row in rows]]
                yield json.dumps(
                    record, default=lambda raw: base64.b64encode(raw).decode()
                ).encode()


def _replace_rows(connection: sa.Connection, records: Iterator[Any]) -> None:
    revoked = connection.scalars(sa.select(devices.c.id).where(devices.c.revoked)).all()
    ended = connection.scalars(sa.select(offers.c.id).where(offers.c.state == "revoked")).all()
    for table in reversed(metadata.sorted_tables):
        connection.execute(table.delete())
    for name, rows in records:
        table = metadata.tables[name]
        binary = [each.name for each in table.columns if isinstance(each.type, sa.LargeBinary)]
        for row in rows:
            row |= {key: base64.b64decode(row[key]) for key in binary if row.get(key) is not None}
        connection.execute(table.insert(), rows)
    connection.execute(devices.update().where(devices.c.id.in_(revoked)).values(revoked=True))
    for offer in ended:  # with what it showed, since it may have ended by being forgotten
        this = offers.c.id == offer, offers.c.state != "revoked"
        connection.execute(offers.update().where(*this).values(state="revoked", sealed=b""))


def _replace_files(home: Path, manifest: dict[str, Any]) -> None:
    """A cloud restored over itself keeps its TLS key: the backup's may have been retired."""
    master = master_key_path(home)
    saved = bytes.fromhex(manifest["master_key"])
    is_same_cloud = master.exists() and master.read_bytes().strip() == saved.strip()
    for name, file in reversed(_files(home)):  # the master key last, as it marks the job done
        if name in manifest and not (file.exists() and (is_same_cloud or name == "settings")):
            write_private(file, bytes.fromhex(manifest[name]))


def _count_users(connection: sa.Connection) -> int:
    return connection.execute(sa.select(sa.func.count()).select_from(users)).scalar_one()


@contextmanager
def _alone_with_ledger(home: Path) -> Iterator[sa.Connection]:
    """One transaction. A running node would go on with the keys that it read at its start."""
    try:
        db = Database(home)
    except sa.exc.DatabaseError:
        raise LapelError(
            f"{home / LEDGER_FILE} is damaged or in use. If no node is running, move it away."
        ) from None
    try:
        with db.engine.connect() as connection:
            if not _take_sole_use(db, connection):
                raise LapelError("The ledger is in use. Stop every node and worker, and try again.")
            yield connection
            connection.commit()
    except sa.exc.OperationalError:
        raise LapelError("The ledger cannot be written. Check its disk, and try again.") from None
    finally:
        db.engine.dispose()


def _take_sole_use(db: Database, connection: sa.Connection) -> bool:
    if db.shared:
        return not connection.exec_driver_sql(
            "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() "
            "AND usename = current_user AND backend_type = 'client backend' "
            "AND pid != pg_backend_pid()"
        ).scalar()
    try:
        for statement in ("busy_timeout=0", "locking_mode=EXCLUSIVE"):
            connection.exec_driver_sql(f"PRAGMA {statement}")
        connection.exec_driver_sql("BEGIN EXCLUSIVE")
    except sa.exc.OperationalError:
        return False
    return True
