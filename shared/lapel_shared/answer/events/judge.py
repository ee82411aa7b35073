"""Whether a note tells of the event by its meaning. One verdict serves for all that are alike."""

from collections import Counter
from itertools import chain

from lapel_shared.answer import words
from lapel_shared.answer.events.event import Event
from lapel_shared.answer.evidence import Evidence
from lapel_shared.answer.question import cue
from lapel_shared.embedding.encoder import Vectors
from lapel_shared.language.base.questions import MONEY
from lapel_shared.meaning.encoders import Verdict

_ALL_BUT_THE_SAME = 0.85
_MOST_VERDICTS = 24
_MOST_SECOND_OPINIONS = 8
_ENOUGH_SUPPORT = 2.2  # of the two models' chances, and nearness in words and meaning
_SURE = 0.88


class Judge:
    def __init__(self, evidence: Evidence, statement: str) -> None:
        self._evidence, self._statement = evidence, statement
        self._given: list[tuple[tuple[bool, ...], Vectors, bool]] = []
        self._plain: dict[frozenset[str], Vectors] = {}  # events told in the question's own words
        self._second_opinions = self._clear_yeses = 0

    def note_plain(self, event: Event, vector: Vectors) -> None:
        if len(self._plain) < _MOST_VERDICTS:
            nameless = " ".join(word for word in event.text.split() if not word.istitle())
            self._plain.setdefault(words.term_set(nameless), vector)

    def is_a_sibling(self, event: Event, held: tuple[bool, ...]) -> bool:
        """Whoever writes "tea at noon" and "coffee at noon" means two things, however alike."""
        pairs = zip(self._evidence.telling, held, strict=True)
        missing = frozenset().union(*(term.forms for term, has in pairs if not has))
        return any(held) and any(len(t) > 2 and t - missing < event.clue.terms for t in self._plain)

    def without_strays(self, events: list[Event]) -> list[Event]:
        """Where runs are noted with their length, a note with none must be plainly about a run."""
        measures = [{q.dimension or q.unit for q in each.quantities} - {""} for each in events]
        usual, count = next(iter(Counter(chain(*measures)).most_common(1)), ("", 0))
        if count < 3 or count < len(events) / 2:
            return events
        self._second_opinions = 0
        return [
            e for e, own in zip(events, measures, strict=True) if usual in own or self._is_sure(e)
        ]

    def _is_sure(self, event: Event) -> bool:
        first = self._statement and self._evidence.judges.verdict(
            event.clue.shown(), self._statement
        )
        if not first or any(each.is_price_like for each in event.quantities):
            return True
        return first.yes > _SURE and (self._second_opinion(event) or first).yes > _SURE

    def knows(self, held: tuple[bool, ...], vector: Vectors) -> bool:
        return self._likest(held, vector)[0] >= _ALL_BUT_THE_SAME

    def verdict(
        self, event: Event, held: tuple[bool, ...], vector: Vectors, closeness: float
    ) -> bool | None:
        """None if there is no time left to find out."""
        likeness, verdict = self._likest(held, vector)
        if likeness >= _ALL_BUT_THE_SAME:
            return verdict
        if len(self._given) >= _MOST_VERDICTS * (1 if held else 4):
            return bool(held and all(held)) or (verdict if likeness >= 0.6 else None)
        text, is_full = event.clue.shown(), bool(held) and all(held)
        first = self._evidence.judges.verdict(text, self._statement) if self._statement else None
        if not held and self._evidence.question.has("SPENDING"):  # on anything at all
            is_priced = any(q.dimension == MONEY or q.is_price_like for q in event.quantities)
            is_outlay = not cue("EARNING").search(text)  # the models cannot tell which way it went
            verdict = is_priced and is_outlay and (not first or first.yes > 0.3)
        elif not first:
            verdict = is_full or (
                self._evidence.is_readable and not self._evidence.unmet(event.clue)
            )
        elif is_full:
            verdict = self._is_not_refuted(event, first)
        else:
            kinship = max((float(v @ vector) for v in self._plain.values()), default=closeness)
            share = sum(held) / max(len(held), 1)
            verdict = self._is_shown(event, first, 0.5 * closeness + 1.5 * kinship + 0.3 * share)
        self._given.append((held, vector, verdict))
        return verdict

    def _likest(self, held: tuple[bool, ...], vector: Vectors) -> tuple[float, bool]:
        alike = ((float(v @ vector), said) for terms, v, said in self._given if terms == held)
        return max(alike, default=(0, False))

    def _is_not_refuted(self, event: Event, first: Verdict) -> bool:
        """For a note with all the words. Terse ones ("bakery 4.20") leave the models unsure."""
        self._clear_yeses += first.yes > 0.8
        if first.yes > 0.3 or (self._clear_yeses > 1 and first.no > 0.4):
            return first.yes > 0.3
        second = self._second_opinion(event) or first
        is_understood = self._clear_yeses > 1 and not event.quantities
        return first.no + second.no < 1 and (not is_understood or first.yes + second.yes > 0.7)

    def _is_shown(self, event: Event, first: Verdict, nearness: float) -> bool:
        """For a note in other words."""
        # With nothing to liken it to, rowing passes for sailing.
        least = 0.15 if self._plain else 0.5
        if first.no > 0.5 or first.yes < least or first.yes + nearness < _ENOUGH_SUPPORT - 1:
            return False
        second = opinion.yes if (opinion := self._second_opinion(event)) else first.yes - 0.3
        return second > 0.5 and first.yes + second + nearness >= _ENOUGH_SUPPORT

    def _second_opinion(self, event: Event) -> Verdict | None:
        self._second_opinions += 1
        if self._second_opinions > _MOST_SECOND_OPINIONS:
            return None
        return self._evidence.judges.second_opinion(event.clue.shown(), self._statement)
