"""Where a chart's marks go, in percent, so that it fits any width and its text keeps its size."""

import math
from collections.abc import Callable, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

DAYS = 30
_BAR_SHARE = 0.7  # of a day's width
_LEAST_HEIGHT = 0.8  # so that a little can be told from nothing
_DAYS_BETWEEN_LABELS = 7


class Mark(NamedTuple):
    at: float
    label: str


class Column(NamedTuple):
    day: str
    x: float  # of its middle
    heights: list[float]  # one for each series, the hindmost first
    values: list[str]


class DayChart(NamedTuple):
    series: Sequence[str]
    columns: list[Column]  # the days that have values
    bar_width: float
    days: list[Mark]
    levels: list[Mark]
    limit: Mark | None


def by_day(
    series: Sequence[str],
    values: Mapping[date, Sequence[float]],
    spell: Callable[[float], str],
    *,
    today: date,
    limit: float | None = None,
    least_top: float = 2,
) -> DayChart | None:
    """The 30 days up to `today`, or None if nothing happened on any of them."""
    days = [today - timedelta(ago) for ago in reversed(range(DAYS))]
    middles = {day: 100 * (place + 0.5) / DAYS for place, day in enumerate(days)}
    if not (found := {day: values[day] for day in days if day in values}):
        return None
    levels = _levels(max(least_top, limit or 0, *map(max, found.values())))

    def height(value: float) -> float:
        return value and max(100 * value / levels[-1], _LEAST_HEIGHT)

    return DayChart(
        series,
        columns=[
            Column(_short(day), middles[day], list(map(height, each)), list(map(spell, each)))
            for day, each in found.items()
        ],
        bar_width=100 * _BAR_SHARE / DAYS,
        days=[Mark(middles[day], _short(day)) for day in days[::-_DAYS_BETWEEN_LABELS]],
        levels=[Mark(height(level), spell(level)) for level in levels],
        limit=None if limit is None else Mark(height(limit), spell(limit)),
    )


def _levels(highest: float) -> list[float]:
    """Round values from zero, in two to five steps."""
    power = 10 ** math.floor(math.log10(highest / 2))
    step = next(each * power for each in (1, 2, 5) if highest <= 5 * each * power)
    return [step * count for count in range(math.ceil(round(highest / step, 6)) + 1)]


def _short(day: date) -> str:
    return f"{day.day} {day:%b}"
