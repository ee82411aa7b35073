"""What Lapel says in English. `Language.say` looks these up by name."""

import re
from collections.abc import Sequence
from datetime import datetime

from lapel_shared.language.base.questions import MONEY
from lapel_shared.language.base.span import Span
from lapel_shared.language.en.dates import describe
from lapel_shared.system.clock import spell_day, spell_time
from lapel_shared.text.prose import capitalised

_MOST_LISTED = 6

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


# Answers, and how they are known.
detail_and_quote = "{}: {}"
probably = "Probably {}"
perhaps = "Perhaps this"
noted_on = "You noted it {day}."
added_on = "Added {day}."
said_by = "Said by {speaker} {day}."
overheard = "Overheard {day}."
seen_on = "Seen {day} at {time:%H:%M}."
from_document = "From “{title}”, added {day}."
from_pack = " From “{pack.title}”, a pack by {pack.author}."
in_view = "In this view: “{}”"
yes, no, before, after = "Yes", "No", "Before", "After"
not_noted = "Not that I have noted. The nearest was on {}"
planned_for = "It was planned for {}"
around = "Around {}"
day_to = "{} to {}"
at_least = "At least {}"
difference = "{}: from {} and {}."
unknown = "I don't know."
closest = "The closest I have is: {}"
whom = "Who do you mean?"
span = describe


def day_at(time: datetime, place: str) -> str:
    return (f"at {place} " if place else "") + f"on {day(time)}"


def to_the_wearer(words: str) -> str:
    return re.sub(r"\b[Mm]y\b", "your", words)


def quantity(figure: str, unit: str, dimension: str) -> str:
    if dimension == MONEY:
        return f"{unit}{figure}"
    return f"{figure} {unit}{'s' * bool(unit and dimension and figure != '1')}".strip()


def times(count: int) -> str:
    return _times(count).capitalize()


def counted(total: str, days: Sequence[datetime], weekly: int) -> str:
    usually = f", about {_times(weekly)} a week" if weekly else ""
    if len(days) > _MOST_LISTED:
        return f"{total}{usually}, from {day(days[0])} to {day(days[-1])}."
    return f"{total}{usually}: on {listed([*map(_in_year, days[:-1]), day(days[-1])])}."


def added_up(total: str, parts: Sequence[str], *, average: bool) -> str:
    shown = f" ({' + '.join(parts)})" if len(parts) <= _MOST_LISTED else ""
    return f"{total} {'on average' if average else 'in all'}, over {len(parts)} memories{shown}."


def most(what: str, count: int, of: int) -> str:
    return f"{capitalised(what)}: {count} of {of} times."


def ago(days: int, hours: int) -> str:
    return f"{_counted(days, 'day') if days > 1 else _counted(hours, 'hour')} ago, on "


def days(count: int) -> str:
    return _counted(count, "day")


def compared(verdict: str, one: datetime, other: datetime) -> str:
    return f"{capitalised(verdict)}. One was on {day(one)}, and the other on {day(other)}."


# Records with a form of their own.
was_and_is = "{0.name} was {0.old}, and is now {0.new}"
you_changed = "You changed {}"
no_routine_then = "I know of none then, only: {}."
over_receipts = "{}, over the {} receipts found"


def from_to(name: str, page: str, old: str, new: str, line: str) -> str:
    return f"{name}{f' in {page}' if page else ''} from {old} to {new} (“{line}”)"


def on_receipt(amount: str, part: str) -> str:
    return f"{amount}, {'its' if part == 'price' else 'the'} {part} on the receipt"


def vault_entry(what: str) -> str:
    return f". {re.sub('^My ', 'Your ', what)}"


def _in_year(time: datetime) -> str:
    return day(time).removesuffix(f" {time.year}")


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
