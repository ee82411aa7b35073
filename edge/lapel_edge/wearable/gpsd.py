"""Live positions from gpsd, which speaks JSON lines over TCP."""

import json
import socket
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile

from lapel_edge.device import Device
from lapel_edge.life.pause import in_quiet_hours, is_paused
from lapel_edge.life.places import privacy, track
from lapel_edge.life.places.geometry import Point
from lapel_edge.wearable.run_state import RunState
from lapel_shared.errors import LapelError

_PORT = 2947
_WATCH = b'?WATCH={"enable":true,"json":true};\n'
_WORST_METRES = 100
_LONGEST_LINE = 1 << 16


def follow(state: RunState, device: Device) -> None:
    """A part of the agent. Fixes take the device's time, as memories do."""
    for point in positions(state.settings.places.gpsd):
        if state.stopping.is_set():
            return
        state.report("position", None)
        if point:
            privacy.arrive(device.db, point)
            now = state.now()
            if not is_paused(device, now) and not in_quiet_hours(device, now):
                track.follow(device.db, now.timestamp(), point)


def has_fix(address: str, seconds: float = 5) -> bool:
    deadline = time.monotonic() + seconds
    return any(takewhile(lambda _: time.monotonic() < deadline, positions(address)))


def positions(address: str) -> Iterator[Point | None]:
    """Each fix. None comes between them, at least once a second, so that the caller can stop."""
    host, _, port = address.partition(":")
    with (
        suppress(OSError, OverflowError, UnicodeError),
        socket.create_connection((host, int(port or _PORT)), timeout=5) as connection,
    ):
        connection.sendall(_WATCH)
        connection.settimeout(1)
        unfinished = b""
        while len(unfinished) < _LONGEST_LINE:
            try:
                received = connection.recv(4096)
            except TimeoutError:
                yield None
                continue
            if not received:
                break
            *lines, unfinished = (unfinished + received).split(b"\n")
            yield from map(_fix, lines)
    raise LapelError(f"gpsd does not answer at {address}. Start it, or change places.gpsd.")


def _fix(line: bytes) -> Point | None:
    with suppress(ValueError, KeyError, TypeError):
        report = json.loads(line)
        if report["class"] == "TPV" and report["mode"] >= 2:
            point = Point(float(report["lat"]), float(report["lon"]))
            if point.is_real and report.get("eph", 0) <= _WORST_METRES:
                return point
    return None
