"""A PostgreSQL database that a benchmark makes on loopback, and drops afterwards."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import sqlalchemy as sa

from lapel_shared.errors import BadInput, LapelError

_LOOPBACK = {"127.0.0.1": "127.0.0.1", "localhost": "127.0.0.1", "::1": "::1"}


@contextmanager
def scratch_database(beside: str | None) -> Iterator[str]:
    """A new database's URL: on the server of the one named, or else on a server of its own."""
    with ExitStack() as stack:
        url = _on_loopback(beside) if beside else stack.enter_context(_server())
        engine = sa.create_engine(url, isolation_level="AUTOCOMMIT", poolclass=sa.NullPool)
        name = f"lapel_load_{secrets.token_hex(4)}"
        try:
            connection = stack.enter_context(engine.connect())
            connection.exec_driver_sql(f"CREATE DATABASE {name}")
        except sa.exc.DBAPIError:
            raise LapelError(
                "Cannot create a database there. Check that PostgreSQL is running, "
                "that the password is right, and that the role has CREATEDB."
            ) from None
        stack.callback(connection.exec_driver_sql, f"DROP DATABASE {name} WITH (FORCE)")
        yield url.set(database=name).render_as_string(hide_password=False)


def _on_loopback(written: str) -> sa.URL:
    try:
        url = sa.make_url(written)
    except (sa.exc.ArgumentError, ValueError):
        url = None
    if not url or not url.drivername.startswith("postgres") or url.query:
        raise BadInput("Write the database like postgresql://USER:PASSWORD@127.0.0.1:5432/NAME.")
    if url.host not in _LOOPBACK:
        raise BadInput("The load stays on this machine. Name a database at 127.0.0.1, or none.")
    # With `hostaddr`, neither the resolver nor libpq's variables can send it elsewhere.
    return url.set(drivername="postgresql+psycopg", query={"hostaddr": _LOOPBACK[url.host]})


@contextmanager
def _server() -> Iterator[sa.URL]:
    programs, password = _programs(), secrets.token_hex(16)
    owner = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
    with tempfile.TemporaryDirectory(prefix="lapel-load-postgres-") as folder:

        def run(program: str, *arguments: str) -> None:
            command = [str(programs / program), "-D", "data", *arguments]
            done = subprocess.run(command, cwd=folder, user=owner, capture_output=True, text=True)
            if done.returncode:
                complaint = done.stderr.strip().partition("\n")[0]
                raise LapelError(f"{program} failed ({complaint}). Pass --database instead.")

        Path(folder, "password").write_text(password)
        if owner:
            shutil.chown(folder, owner)
            shutil.chown(Path(folder, "password"), owner)
        login = ("-U", "lapel", "-A", "scram-sha-256", "--pwfile", "password")
        run("initdb", "--no-sync", "--no-locale", "-E", "UTF8", *login)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        run("pg_ctl", "start", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k ''")
        try:
            yield _on_loopback(f"postgresql://lapel:{password}@127.0.0.1:{port}/postgres")
        finally:
            run("pg_ctl", "stop", "-m", "immediate")


def _programs() -> Path:
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not (initdb := shutil.which("initdb") or (debian and debian[-1])):
        raise LapelError("PostgreSQL's initdb is not here. Install PostgreSQL, or pass --database.")
    return Path(initdb).resolve().parent
