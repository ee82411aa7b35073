"""A throwaway PostgreSQL on loopback."""

import itertools
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest
import sqlalchemy as sa

from tests.support.programs import need

on_postgres = pytest.mark.parametrize("database", ["postgres"], indirect=True)


class Postgres:
    """Runs for the length of a `with` block. `fresh()` gives a new database's URL."""

    def __init__(self, *, durable=False):
        if not os.environ.get("CI"):
            pytest.importorskip("procrastinate", reason="the postgres extra is not installed")
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        self._programs = Path(debian[-1] if debian else need("initdb")).resolve().parent
        self._durable = durable
        self._numbers = itertools.count()
        self.password = secrets.token_hex(8)

    def __enter__(self):
        # Not under tmp_path, which the server's own user could not reach.
        self._folder = Path(tempfile.mkdtemp(prefix="lapel-postgres-"))
        (self._folder / "password").write_text(self.password)
        if os.geteuid() == 0:
            for path in (self._folder, self._folder / "password"):
                shutil.chown(path, "nobody")
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        login = ("-U", "lapel", "-A", "scram-sha-256", "--pwfile", "password")
        self._run("initdb", "-D", "data", "--no-sync", "--no-locale", "-E", "UTF8", *login)
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k '' -N 200 {'' if self._durable else '-F'}"
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "-D", "data", "-m", "immediate")

    def url(self, database):
        return f"postgresql://lapel:{self.password}@127.0.0.1:{self.port}/{database}"

    def fresh(self, like=None):
        """Empty, or a copy of the database at another URL."""
        name = f"ledger{next(self._numbers)}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {_name(like or 'template1')}")
        return self.url(name)

    def drop(self, url):
        self.execute(f"DROP DATABASE {_name(url)} WITH (FORCE)")

    def execute(self, statement):
        import psycopg

        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def _run(self, program, *arguments):
        user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
        command = [self._programs / program, *arguments]
        done = subprocess.run(command, cwd=self._folder, user=user, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr


def query(ledger, sql):
    with ledger.db.transaction(writing=False) as connection:
        return list(connection.scalars(sa.text(sql)))


def _name(url):
    return url.rpartition("/")[2]
