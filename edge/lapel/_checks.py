"""Checks on arguments, for callers that no type checker has seen."""

import os
from collections.abc import Collection, Iterable
from datetime import datetime, tzinfo
from pathlib import Path

from lapel_shared.errors import BadInput

_MOST = 1_000_000


def text(name: str, value: object) -> str:
    from lapel_shared.system.files import storable

    if not isinstance(value, str):
        raise BadInput(f"{name} must be a string, not {type(value).__name__}.")
    return storable(value)


def texts(name: str, values: object) -> list[str]:
    return [text(name, each) for each in _several(values)]


def path(name: str, value: object) -> Path:
    written = os.fspath(value) if isinstance(value, os.PathLike) else value
    # An empty string would mean the current folder, and all that is in it.
    if not isinstance(written, str) or not written or "\0" in written:
        raise BadInput(f"{name} must name a file or folder, as a string or a Path.")
    return Path(os.path.expanduser(written))  # noqa: PTH111  (Path's raises for "~$draft.docx")


def paths(name: str, values: object) -> list[Path]:
    return [path(name, each) for each in _several(values)]


def count(name: str, value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or value < 1:
        raise BadInput(f"{name} must be a whole number of 1 or more, not {value!r}.")
    return min(value, _MOST)  # `sys.maxsize` is a fair way to say "all", but overflows in SQLite


def choice(name: str, value: object, allowed: Collection[str]) -> None:
    if value not in allowed:
        raise BadInput(f"{name} must be one of {', '.join(allowed)}; not {value!r}.")


def time(name: str, value: object, zone: tzinfo) -> datetime | None:
    from lapel_shared.system.clock import in_wearer_zone, parse_time

    if value is None:
        return None
    if not isinstance(value, datetime | str):
        raise BadInput(f"{name} must be a datetime or ISO 8601 text, not {type(value).__name__}.")
    written = value if isinstance(value, str) else value.isoformat()
    return in_wearer_zone(parse_time(written, zone), zone) if written else None


def _several(value: object) -> Iterable[object]:
    return value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
