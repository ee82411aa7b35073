"""Connecting to the PostgreSQL that several nodes share. No error here quotes a password."""

import os
from typing import Any

import sqlalchemy as sa

from lapel_shared.errors import LapelError, require_extra

URL_VARIABLE = "LAPEL_DATABASE_URL"
_SCHEMES = ("postgres", "postgresql", "postgresql+psycopg")
_SCHEMA_LOCK = int.from_bytes(b"lapel")


def configured_url() -> sa.URL | None:
    if not (written := os.environ.get(URL_VARIABLE, "").strip()):
        return None
    try:
        url = sa.make_url(written)
    except (sa.exc.ArgumentError, ValueError):
        url = None
    # After a bare @ in a password, the rest of it would be taken for the host, and shown.
    if not url or url.drivername not in _SCHEMES or written.count("@") > 1:
        raise LapelError(
            f"{URL_VARIABLE} is not a PostgreSQL address. Write it like "
            "postgresql://USER:PASSWORD@HOST:5432/DATABASE, with %40 for an @ in the password."
        )
    return url.set(drivername="postgresql+psycopg")


def connect(url: sa.URL) -> sa.Engine:
    require_extra("PostgreSQL", "postgres", "psycopg", "procrastinate")
    engine = sa.create_engine(
        url,
        connect_args={} if "connect_timeout" in url.query else {"connect_timeout": 10},
        # A writer waits for the user's row, and must then see what the one before it wrote.
        isolation_level="READ COMMITTED",
        pool_size=10,
        max_overflow=10,
        pool_timeout=60,
        pool_pre_ping=True,
        hide_parameters=True,
    )
    sa.event.listen(engine, "connect", _configure)
    return engine


def login(engine: sa.Engine) -> dict[str, Any]:
    """The engine's address, as arguments to psycopg, which reads URLs more strictly."""
    _, arguments = engine.dialect.create_connect_args(engine.url)
    return {name: value for name, value in arguments.items() if name != "context"}


def lock_schema(connection: sa.Connection) -> None:
    """Nodes that start together take turns, until the end of the transaction."""
    connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_SCHEMA_LOCK)))


def unusable(url: sa.URL, error: sa.exc.DBAPIError) -> LapelError:
    cause = " ".join(str(error.orig).partition("\n")[0].split())
    if url.password:
        cause = cause.replace(url.password, "***")
    return LapelError(
        f"Cannot use PostgreSQL ({cause}). Check that it is running, and that {URL_VARIABLE} "
        "names a database and its owner."
    )


def _configure(connection: Any, _: object) -> None:
    # A node that loses power in mid-write must not hold a user's row for ever.
    connection.execute("SET idle_in_transaction_session_timeout = '5min'")
    connection.commit()
