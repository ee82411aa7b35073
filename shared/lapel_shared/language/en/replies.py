"""What Lapel says in English. `Language.say` looks these up by name."""

from collections.abc import Sequence
from datetime import datetime

from lapel_shared.language.base.span import Span
from lapel_shared.language.en.dates import describe
from lapel_shared.system.clock import spell_day, spell_time
from lapel_shared.text.prose import capitalised

sentence = "{}. "


def day(time: datetime) -> str:
    return spell_day(time)


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


# The day, and what recurs in it.
this_place = "This is {}. "
familiar_place = "This looks familiar. "
no_earlier_visit = "I recall no earlier visit here."
last_time = "The last time was {}."
at_place = "At {}: {}"
like_scene = ", like the scene at {:%H:%M}"
more_quotes = "{} more"
between_quotes = "; "


def more_events(count: int) -> str:
    return f"And {_counted(count, 'other event')}"


def views(count: int) -> str:
    return _counted(count, "view")


def talk(voices: Sequence[str], line: str) -> str:
    return "Talk" + (f" ({', '.join(voices)})" if voices else "") + f": “{line}”"


def recap(span: Span, summary: str) -> str:
    return f"{capitalised(describe(span))}: {summary}"


def tally(count: int, span: Span | None, first: datetime, weekly: int) -> str:
    since = f"({describe(span)})" if span else f"since {day(first)}"
    usually = f", about {_times(weekly)} a week" if weekly else ""
    return f"{_times(count).capitalize()} {since}{usually}. "


def visit_time(time: datetime, told: Span | None) -> str:
    return describe(told) if told else spell_time(time)


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
