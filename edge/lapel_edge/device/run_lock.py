"""How others know that the agent is running: a lock for other commands, and messages to systemd."""

import fcntl
import os
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from lapel_shared.errors import LapelError
from lapel_shared.store.database import Database

_LOCK_FILE = "agent.lock"


@contextmanager
def sole_agent(home: Path) -> Iterator[None]:
    with (home / _LOCK_FILE).open("a") as file:
        for tries_left in reversed(range(5)):  # `is_running` holds it for an instant
            with suppress(BlockingIOError):
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            if not tries_left:
                raise LapelError(f"Lapel is already running on {home}. Stop that one first.")
            time.sleep(0.05)
        yield


def is_running(home: Path) -> bool:
    try:
        with (home / _LOCK_FILE).open() as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


def last_report(db: Database) -> dict[str, Any] | None:
    """What the agent last said of itself, whether or not it still runs."""
    return db.get_state("agent") or None


def save_report(db: Database, status: dict[str, Any]) -> None:
    db.set_state("agent", status)


def tell_systemd(message: str) -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
            systemd.setblocking(False)
            systemd.sendto(message.encode(), "\0" + address[1:] if address[0] == "@" else address)
