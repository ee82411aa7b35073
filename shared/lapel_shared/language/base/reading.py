"""What the languages' grammars share: how a phrase is placed relative to now."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from typing import Generic, TypeVar

from lapel_shared.language.base.span import Grain, Span, around, midnight, shift, starting
from lapel_shared.language.base.tense import Direction, direction_of

T = TypeVar("T")

_SENTENCE_END = re.compile(r"[.!?;]\s|[\n。！？；]")
_CLAUSE_END = re.compile(r"[.!?;,]\s|[\n。！？；，]|\s(?:and|but|so|[-–—])\s")
_REACH = 200  # characters either side of a phrase in which its verb is looked for


@dataclass(frozen=True)
class Phrase:
    """Matched words, and the moment at which they were said."""

    match: re.Match[str]
    now: datetime
    prefer: Direction | None

    def __getitem__(self, group: str) -> str:
        """A named group in lower case, or "" if it took no part."""
        return (self.match.groupdict().get(group) or "").lower()

    @property
    def before(self) -> str:
        return self.match.string[max(0, self.match.start() - _REACH) : self.match.start()]

    @property
    def after(self) -> str:
        return self.match.string[self.match.end() : self.match.end() + _REACH]

    @cached_property
    def direction(self) -> Direction | None:
        """The tense of the phrase's own clause, or failing that of its sentence."""
        return self.prefer or self._tense_within(_CLAUSE_END) or self._tense_within(_SENTENCE_END)

    def _tense_within(self, edge: re.Pattern[str]) -> Direction | None:
        return direction_of(f"{edge.split(self.before)[-1]} {edge.split(self.after)[0]}")

    def relative(self, count: float, unit: Grain) -> Span:
        return around(shift(self.now, count, unit), unit)

    def rolling(self, count: float, unit: Grain) -> Span:
        """From now to so many units away: "the last ten minutes", "the next two weeks"."""
        start, end = sorted((self.now, shift(self.now, count, unit)), key=datetime.timestamp)
        if unit in ("minute", "hour"):
            return Span(start, end, unit)
        return Span(midnight(start), around(end, "day").end, unit)

    def weekday(self, weekday: int, weeks_away: int) -> Span:
        return self.relative(7 * weeks_away + weekday - self.now.weekday(), "day")

    def nearest_weekday(self, weekday: int, direction: Direction | None) -> Span:
        ahead = (weekday - self.now.weekday()) % 7
        days = {"past": ahead - 7, "future": ahead or 7, None: ahead}[direction]
        return self.relative(days, "day")

    def date(self, year: int, month: int, day: int, grain: Grain) -> Span:
        return starting(midnight(self.now).replace(year=year, month=month, day=day), grain)

    def yearly(self, month: int, day: int, grain: Grain, step: int | None = None) -> Span | None:
        """A date without a year: the last one (step -1), the next (1), or as the tense says."""
        spans = []
        for year in range(self.now.year - 4, self.now.year + 5):  # far enough for 29 February
            try:
                spans.append(self.date(year, month, day, grain))
            except ValueError:
                continue
        if step == -1:
            return next((span for span in reversed(spans) if span.end <= self.now), None)
        if step == 1:
            return next((span for span in spans if span.start > self.now), None)
        return self.choose(spans)

    def choose(self, spans: list[Span]) -> Span | None:
        """Of spans in order, the one that the tense points to, or else the closest."""
        if self.direction == "past":
            return next((span for span in reversed(spans) if span.start <= self.now), None)
        if self.direction == "future":
            return next((span for span in spans if span.end > self.now), None)
        return min(spans, key=self.distance, default=None)

    def distance(self, span: Span) -> timedelta:
        return max(span.start - self.now, self.now - span.end, timedelta())


@dataclass
class Grammar(Generic[T]):
    """Patterns, each with the function that reads it. They are compiled on first use."""

    template: str = "{}"
    rules: list[tuple[str, Callable[[Phrase], T | None]]] = field(default_factory=list)

    def rule(
        self, *patterns: str
    ) -> Callable[[Callable[[Phrase], T | None]], Callable[[Phrase], T | None]]:
        def register(read: Callable[[Phrase], T | None]) -> Callable[[Phrase], T | None]:
            self.rules.extend((pattern, read) for pattern in patterns)
            return read

        return register

    @cached_property
    def _compiled(self) -> list[tuple[re.Pattern[str], Callable[[Phrase], T | None]]]:
        return [(re.compile(self.template.format(p), re.I), read) for p, read in self.rules]

    def read(self, text: str, now: datetime, prefer: Direction | None) -> list[tuple[Phrase, T]]:
        """Every reading, in order. Where two overlap, the longer stands."""
        taken: set[int] = set()
        kept = []
        for phrase, value in sorted(
            self._all(text, now, prefer), key=lambda r: -len(r[0].match[0])
        ):
            covered = range(*phrase.match.span())
            if taken.isdisjoint(covered):
                taken.update(covered)
                if value is not None:
                    kept.append((phrase, value))
        return sorted(kept, key=lambda reading: reading[0].match.start())

    def _all(
        self, text: str, now: datetime, prefer: Direction | None
    ) -> Iterator[tuple[Phrase, T | None]]:
        for pattern, read in self._compiled:
            for match in pattern.finditer(text):
                phrase = Phrase(match, now, prefer)
                try:
                    if (value := read(phrase)) is not None:
                        yield phrase, value
                except (ValueError, OverflowError):
                    yield phrase, None  # "31 February 2023" is no date, and nor is a piece of it
