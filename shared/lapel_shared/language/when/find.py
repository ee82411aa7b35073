"""Finds the days and the times of day in a text, and joins those that belong together."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from lapel_shared.language.base.clock import Clock, Readings
from lapel_shared.language.base.languages import every, pattern
from lapel_shared.language.base.reading import Phrase
from lapel_shared.language.base.span import Span
from lapel_shared.language.base.tense import Direction

_PLACEHOLDER = re.compile(r"\[vault:[^\]\s]*\]")


@dataclass
class _Mention:
    """Neighbouring phrases that name one time: "tomorrow", "morning", "at 9"."""

    phrase: Phrase
    at: tuple[int, int]
    date: Span | None
    clock: Clock | None

    def absorb(self, other: "_Mention", text: str) -> bool:
        date = self.date or other.date
        if (self.date and other.date) or (date and date.grain != "day"):
            return False
        if not pattern("times.JOINER").fullmatch(text, self.at[1], other.at[0]):
            return False
        both = self.clock and other.clock and self.clock.joined(other.clock)
        if self.clock and other.clock and not both:
            return False
        self.date, self.clock = date, both or self.clock or other.clock
        self.at = (self.at[0], other.at[1])
        return True

    def resolve(self) -> Span | None:
        if not self.clock:
            return self.date
        if self.date:
            return self.clock.on(self.date.start)[0]
        if self.clock.days_away is not None:
            return self.clock.on(self.phrase.relative(self.clock.days_away, "day").start)[0]
        if self.clock.needs_day:
            return None
        days = (self.phrase.relative(n, "day").start for n in (-1, 0, 1))
        if self.phrase.direction is None:
            return self.clock.on(self.phrase.relative(0, "day").start)[0]
        spans = [span for day in days for span in self.clock.on(day)]
        if self.phrase.direction == "future":
            spans = [span for span in spans if span.start >= self.phrase.now]
        return self.phrase.choose(spans)


def find_spans(text: str, now: datetime, *, prefer: Direction | None = None) -> list[Span]:
    """The dates and times that a text names, in order, in the zone of `now`.

    "On Friday" or "in May" follows its sentence's tense, unless `prefer` says which way to look.
    """
    mentions: list[_Mention] = []
    for mention in sorted(_mentions(text, now, prefer), key=lambda mention: mention.at):
        if not (mentions and mentions[-1].absorb(mention, text)):
            mentions.append(mention)
    _lend_days(mentions, text)
    return [
        replace(span, text=text[slice(*mention.at)], at=mention.at)
        for mention in mentions
        if (span := mention.resolve())
    ]


def _mentions(text: str, now: datetime, prefer: Direction | None) -> Iterator[_Mention]:
    if "[vault:" in text:
        text = _PLACEHOLDER.sub(lambda match: "_" * len(match[0]), text)
    readings: list[Readings] = [read(text, now, prefer) for read in every("times.read")]
    dates = [date for found, _ in readings for date in found]
    clocks = [clock for _, found in readings for clock in found]
    taken: set[int] = set()
    for phrase, date in reversed(dates):
        start, end = phrase.match.span()
        if start in taken:
            continue
        counts = (count(date, phrase.before) for count in every("dates.counted_from"))
        if counted := next(filter(None, counts), None):
            date, start = counted[0], start - len(phrase.before) + counted[1]
        taken.update(range(start, end))
        yield _Mention(phrase, (start, end), date, None)
    for phrase, time in clocks:
        if taken.isdisjoint(range(*phrase.match.span())):
            yield _Mention(phrase, phrase.match.span(), None, time)


def _lend_days(mentions: list[_Mention], text: str) -> None:
    """In "tomorrow I see Ana at 3pm", the hour falls on the day named earlier in its sentence."""
    for index, mention in enumerate(mentions):
        time = mention.clock
        if mention.date or not time or time.hour is None or time.days_away is not None:
            continue
        for other in mentions[max(0, index - 1) : index + 2]:
            first, second = sorted((mention.at, other.at))
            if other is mention or re.search(r"[.!?;]\s|[\n。！？；]", text[first[1] : second[0]]):
                continue
            if other.date and other.date.grain == "day":
                mention.date = other.date
            elif other.clock and other.clock.days_away is not None:
                mention.clock = time.joined(other.clock) or time
            else:
                continue
            break
