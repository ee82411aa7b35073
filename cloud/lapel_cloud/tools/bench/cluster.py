"""Two `lapel-cloud serve` processes on loopback that share one ledger, and what they use."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

import psutil
import sqlalchemy as sa

from lapel_cloud.identity import load_identity
from lapel_cloud.ledger import Ledger
from lapel_cloud.ledger.postgres import URL_VARIABLE
from lapel_cloud.ledger.sealing import MASTER_KEY_FILE
from lapel_cloud.settings import SETTINGS_FILE
from lapel_shared.errors import LapelError

_SETTINGS = """
consolidate_at = "off"
model.provider = "none"
captions.enabled = false
answers.models = "basic"  # no question is asked, and a download would spoil the timing
worker.takeover_seconds = {}
limits.pairings_per_minute = 10000  # every device pairs from one address
"""


class Node:
    def __init__(self, home: Path, environment: dict[str, str]) -> None:
        serve = ("serve", "--host", "127.0.0.1", "--grpc-port", "0", "--http-port", "0")
        self._process = subprocess.Popen(
            [sys.executable, "-m", "lapel_cloud", "--json", *serve],
            env=os.environ | environment | {"LAPEL_CLOUD_HOME": str(home)},
            stdout=subprocess.PIPE,
        )
        self._usage = psutil.Process(self._process.pid)
        self._cpu_seconds = 0.0

    def await_address(self) -> str:
        assert self._process.stdout
        if not (line := self._process.stdout.readline()):
            raise LapelError("A node did not start. Its own message is above.")
        return f"127.0.0.1:{json.loads(line)['grpc_port']}"

    def cpu_seconds(self) -> float:
        if self._process.poll() is None:
            self._cpu_seconds = sum(self._usage.cpu_times()[:2])
        return self._cpu_seconds

    def memory_bytes(self) -> int:
        return self._usage.memory_info().rss if self._process.poll() is None else 0

    def kill(self) -> None:
        self.cpu_seconds()
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        self.kill()
        assert self._process.stdout
        self._process.stdout.close()


class Cluster:
    def __init__(self, ledger: Ledger, nodes: list[Node], certificate: bytes) -> None:
        self.ledger = ledger
        self.nodes = nodes
        self.certificate = certificate
        self.addresses = [node.await_address() for node in nodes]
        self._postmaster = None
        with suppress(psutil.Error), ledger.db.engine.connect() as connection:
            backend = psutil.Process(connection.scalar(sa.text("SELECT pg_backend_pid()")))
            if backend.name().startswith("postgres"):  # not so if the server is in a container
                self._postmaster = backend.parent()

    def node_cpu_seconds(self) -> float:
        return sum(node.cpu_seconds() for node in self.nodes)

    def database_cpu_seconds(self) -> float:
        """Of the server and its children, living and ended; 0 if they cannot be seen."""
        total = 0.0
        for process in [self._postmaster, *self._postmaster.children()] if self._postmaster else []:
            with suppress(psutil.Error):
                total += sum(process.cpu_times()[:4])
        return total

    def lasting_bytes(self) -> int:
        """Tables and indexes, but for pictures, whose space is used again."""
        size = "pg_database_size(current_database()) - pg_total_relation_size('pictures')"
        with self.ledger.db.engine.connect() as connection:
            return int(connection.scalar(sa.text(f"SELECT {size}")))


@contextmanager
def two_nodes(folder: Path, database: str, *, takeover_seconds: float) -> Iterator[Cluster]:
    environment = {
        URL_VARIABLE: database,
        "LAPEL_MASTER_KEY_FILE": str(folder / MASTER_KEY_FILE),
        "LAPEL_TLS_FILE": str(folder / "tls.pem"),
    }
    homes = [folder / "first", folder / "second"]
    for home in homes:
        home.mkdir()
        (home / SETTINGS_FILE).write_text(_SETTINGS.format(takeover_seconds))
    with ExitStack() as stack:
        with patch.dict(os.environ, environment):
            ledger = stack.enter_context(closing(Ledger(folder)))
            certificate = load_identity(folder).certificate
        nodes = [stack.enter_context(closing(Node(home, environment))) for home in homes]
        yield Cluster(ledger, nodes, certificate)
