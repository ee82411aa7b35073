"""The track in a table, JSON or KML: coordinates that each have a time."""

import itertools
import re
import statistics
from collections.abc import Iterator
from contextlib import suppress
from datetime import tzinfo
from typing import Any

from lapel_edge.intake.readers.coordinates import axis_of
from lapel_edge.intake.readers.dates import Times
from lapel_edge.intake.readers.structured import levels, read_json
from lapel_edge.life.places.geometry import Point
from lapel_edge.life.places.track import Fix
from lapel_shared import language
from lapel_shared.errors import BadInput

_LONGEST_GAP = 3600  # seconds
_FASTEST = 100  # metres a second


def read_track(text: str, zone: tzinfo) -> list[Fix]:
    """Nothing, unless one person could have walked or driven it: a list of quakes has times too."""
    found = [each for each in map(_timed_point, _records(text)) if each]
    fixes = []
    with suppress(BadInput):
        times = Times({str(n): time for n, (time, _) in enumerate(found)}, zone, None)
        fixes = sorted(Fix(at, *point) for time, point in found if (at := times.read(time)[0]))
    steps = [
        ((b.time - a.time).total_seconds(), Point(*a[1:]).metres_to(Point(*b[1:])))
        for a, b in itertools.pairwise(fixes)
    ]
    if len(steps) < 2 or statistics.median(seconds for seconds, _ in steps) > _LONGEST_GAP:
        return []
    speed = statistics.median(metres / max(seconds, 1) for seconds, metres in steps)
    return fixes if speed <= _FASTEST else []


def _records(text: str) -> Iterator[dict[str, Any]]:
    with suppress(BadInput):
        for each in itertools.chain(*levels(read_json(text) if text[:1] in "[{" else None)):
            match each:
                case {"geometry": {"coordinates": [lon, lat, *_]}, "properties": dict(rest)}:
                    yield rest | {"lat": lat, "lon": lon}
                case dict():
                    yield each
    times, points = re.findall(r"<when>(.*?)<", text), re.findall(r":coord>(\S+) ([-\d.]+)", text)
    if len(times) == len(points):
        for time, (lon, lat) in zip(times, points, strict=True):
            yield {"time": time, "lat": lat, "lon": lon}
    rows = (line.split(" | ") for line in text.splitlines() if " | " in line)
    header = next((row for row in rows if any(map(axis_of, row))), [])
    yield from (dict(zip(header, row, strict=True)) for row in rows if len(row) == len(header))


def _timed_point(record: dict[str, Any]) -> tuple[str, Point] | None:
    degrees = {}
    for name, value in record.items():
        if axis := axis_of(name):
            scale = 10 ** int(name[-1]) if name[-2:].lower() in ("e6", "e7") else 1
            with suppress(ValueError):
                degrees[axis] = float(str(value).replace(",", ".")) / scale
    if len(degrees) < 2 or not (point := Point(**degrees)).is_real:
        return None
    fields = {re.sub(r"[\W_]|ms$|utc", "", name.lower()): each for name, each in record.items()}
    parts = (
        next((str(fields[name]) for name in _names(part) if fields.get(name)), "")
        for part in ("date", "time")
    )
    return (time, point) if (time := " ".join(parts).strip()) else None


def _names(part: str) -> list[str]:
    return [name for each in language.every("files.COLUMNS") for name in each[part].split()]
