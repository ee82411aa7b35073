"""The tables that only a device has. A row that holds any of a memory is deleted along with it."""

from lapel_shared.store.database import Migrations, Tables
from lapel_shared.store.schema import run_each

migrations = Migrations("device")


@migrations()
def create_vault(db: Tables) -> None:
    run_each(
        db,
        """
        CREATE TABLE vault_values (
            entry TEXT PRIMARY KEY REFERENCES memories (id) ON DELETE CASCADE,
            kind TEXT NOT NULL, sensitivity TEXT NOT NULL, sealed INTEGER NOT NULL,
            value BLOB NOT NULL, digest BLOB)

        CREATE TABLE audit (time TEXT NOT NULL, action TEXT NOT NULL, entry TEXT NOT NULL)
        """,
    )


@migrations()
def create_intake(db: Tables) -> None:
    run_each(
        db,
        """
        CREATE TABLE fingerprints (digest BLOB PRIMARY KEY, memory TEXT NOT NULL) WITHOUT ROWID

        CREATE TABLE signposts (
            memory TEXT PRIMARY KEY REFERENCES memories (id) ON DELETE CASCADE,
            time REAL NOT NULL, place TEXT NOT NULL) WITHOUT ROWID

        CREATE INDEX signposts_by_time ON signposts (time)

        CREATE TABLE outbox (
            turn INTEGER PRIMARY KEY AUTOINCREMENT, memory TEXT NOT NULL, role TEXT NOT NULL,
            batch TEXT, sent INTEGER NOT NULL DEFAULT 0, ambient_since REAL, picture BLOB)

        CREATE TABLE unread_frames (
            time TEXT NOT NULL, ref TEXT NOT NULL, screen INTEGER NOT NULL, picture BLOB NOT NULL)

        CREATE INDEX outbox_by_memory ON outbox (memory)

        CREATE INDEX outbox_by_batch ON outbox (batch, sent)
        """,
    )
