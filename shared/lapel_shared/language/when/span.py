"""A stretch of time, and the calendar arithmetic that finds its edges."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Literal

from dateutil.relativedelta import relativedelta

Grain = Literal["minute", "hour", "part", "day", "weekend", "week", "month", "season", "year"]

# Spelled out because `calendar` and `strftime` follow the machine's locale.
MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
SEASONS = {3: "spring", 6: "summer", 9: "autumn", 12: "winter"}  # northern, by first month

_LENGTHS: dict[Grain, relativedelta] = {
    "minute": relativedelta(minutes=1),
    "hour": relativedelta(hours=1),
    "day": relativedelta(days=1),
    "weekend": relativedelta(days=2),
    "week": relativedelta(weeks=1),
    "month": relativedelta(months=1),
    "season": relativedelta(months=3),
    "year": relativedelta(years=1),
}


@dataclass(frozen=True)
class Span:
    """From `start` up to, but not including, `end`."""

    start: datetime
    end: datetime
    grain: Grain
    text: str = ""  # the words that named it
    at: tuple[int, int] = (0, 0)  # their offsets in the text


def midnight(moment: datetime) -> datetime:
    return moment.replace(hour=0, minute=0, second=0, microsecond=0, fold=0)


def shift(moment: datetime, count: float, unit: Grain) -> datetime:
    """Hours and minutes elapse; longer units follow the wall clock across a change of offset."""
    if unit in ("minute", "hour"):
        elapsed = timedelta(minutes=count * (60 if unit == "hour" else 1))
        return (moment.astimezone(UTC) + elapsed).astimezone(moment.tzinfo)
    if unit == "year":
        return moment + relativedelta(months=round(12 * count))
    if unit == "month":
        return moment + relativedelta(months=int(count), days=round(30 * (count - int(count))))
    if unit == "season":
        return shift(moment, 3 * count, "month")
    return moment + timedelta(days=count * (1 if unit == "day" else 7))


def starting(start: datetime, grain: Grain) -> Span:
    short = grain in ("minute", "hour")
    return Span(start, shift(start, 1, grain) if short else start + _LENGTHS[grain], grain)


def around(moment: datetime, grain: Grain) -> Span:
    """The calendar unit that holds a moment. A week runs from Monday to its weekend."""
    day = midnight(moment)
    match grain:
        case "minute":
            start = moment.replace(second=0, microsecond=0)
        case "hour":  # "two hours ago" is a guess either way, not a slot on the clock
            start = shift(moment.replace(second=0, microsecond=0), -30, "minute")
        case "week" | "weekend":
            start = day + timedelta(days=(5 if grain == "weekend" else 0) - day.weekday())
        case "month":
            start = day.replace(day=1)
        case "season":
            start = shift(day.replace(day=1), -(day.month % 3), "month")
        case "year":
            start = day.replace(month=1, day=1)
        case _:
            start = day
    return starting(start, grain)


def describe(span: Span) -> str:
    """The span in words that stay true whenever they are read."""
    start, last = span.start, span.end - timedelta(microseconds=1)
    if span.grain in ("minute", "hour"):
        if span.end > shift(start, 1, span.grain):
            until = "" if last.date() == start.date() else f"{_day(span.end)}, "
            return f"{_day(start)}, {start:%H:%M} to {until}{span.end:%H:%M}"
        if span.grain == "hour" and start.minute:
            middle = shift(start, 30, "minute")
            return f"{_day(middle)} at about {middle:%H:%M}"
        return f"{_day(start)} at {start:%H:%M}"
    if span.grain == "part":
        parts = ((11, "morning"), (17, "afternoon"), (18, "evening"), (24, "night"))
        part = next(name for before, name in parts if start.hour < before)
        return f"the {part} of {_day(start)}"
    if span.end != starting(start, span.grain).end:
        return f"{_day(start)} to {_day(last)}"
    match span.grain:
        case "week" | "weekend":
            return f"the {span.grain} of {_day(start)}"
        case "month" if start.day == 1:
            return f"{MONTHS[start.month - 1]} {start.year}"
        case "season" if start.month in SEASONS:
            return f"{SEASONS[start.month]} {start.year}"
        case "year" if (start.month, start.day) == (1, 1):
            return str(start.year)
        case "day":
            return _day(start)
    return f"{_day(start)} to {_day(last)}"


def _day(moment: datetime) -> str:
    return f"{moment.day} {MONTHS[moment.month - 1]} {moment.year}"
