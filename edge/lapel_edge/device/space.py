"""Running short of disk."""

import shutil
from contextlib import suppress
from pathlib import Path

LITTLE_BYTES = 100 << 20
_RESERVE_FILE = "reserve"
_RESERVE_BYTES = 1 << 20


def free_bytes(home: Path) -> int:
    return shutil.disk_usage(home).free


def is_low(home: Path) -> bool:
    return free_bytes(home) < LITTLE_BYTES


def tend_reserve(home: Path) -> None:
    """Even reading the store takes a little space, so some is kept back to give up when full."""
    reserve, free = home / _RESERVE_FILE, free_bytes(home)
    with suppress(OSError):
        if free < _RESERVE_BYTES // 4:
            reserve.unlink(missing_ok=True)
        elif free > 4 * _RESERVE_BYTES and not reserve.exists():
            reserve.write_bytes(bytes(_RESERVE_BYTES))
