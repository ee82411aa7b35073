"""Every separate time that something happened, in all the memories of a period.

Search's best few would not do. Each passage that holds the words, or is near in meaning, is a
candidate. Code sets aside plans, denials and others' deeds; a model judges the rest, and one
verdict serves for passages that are all but the same.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property

import numpy as np

from lapel_shared.answer import subjects, words
from lapel_shared.answer.clues import Clue, by_wearer
from lapel_shared.answer.evidence import Evidence
from lapel_shared.answer.question import cue
from lapel_shared.edits.withdrawal import standing
from lapel_shared.embedding.encoder import Vectors
from lapel_shared.language.base.questions import MONEY, Quantity
from lapel_shared.language.base.span import around
from lapel_shared.language.when import Span
from lapel_shared.meaning.encoders import Verdict
from lapel_shared.memory import Episodic, Memory
from lapel_shared.models.hub import ModelMissing
from lapel_shared.store.passages import Passage, Scope
from lapel_shared.text.passages import sentences
from lapel_shared.text.terms import stem

_NEAREST = 300
_LEAST_CLOSENESS = 0.22
_ALL_BUT_THE_SAME = 0.85
_MOST_VERDICTS = 24
_MOST_SECOND_OPINIONS = 8
_ENOUGH_SUPPORT = 2.2  # of the two models' chances, and nearness in words and meaning
_MISSES_IN_A_ROW = 6
_TOLD_WITHIN = timedelta(days=7)
_SAME_OCCASION = timedelta(hours=2)


@dataclass(frozen=True)
class Event:
    memory: Memory
    text: str
    when: Span
    is_told: bool  # its time is in its words, not that of its capture

    @cached_property
    def clue(self) -> Clue:
        return Clue(self.text, self.memory, self.memory, coverage=1)

    @cached_property
    def quantities(self) -> list[Quantity]:
        return words.quantities_in(self.text, self.memory)

    @property
    def order(self) -> tuple[datetime, datetime]:
        return self.when.start, self.memory.time


@dataclass
class Events:
    found: list[Event] = field(default_factory=list)  # oldest first
    is_whole: bool = True  # or else some candidates were never judged


def occurrences(
    evidence: Evidence, statement: str = "", usable: Callable[[Event], object] = lambda _: True
) -> Events:
    """`evidence` is about one such event, and `statement` says that it happened."""
    judge = _Judge(evidence, statement or evidence.question.statement)
    events, misses = Events(), 0
    candidates = _candidates(evidence)
    memories = {m.id: m for m in evidence.store.get_many(p.memory for p, *_ in candidates)}
    for passage, held, vector, closeness in candidates:
        is_full = all(held)
        if not is_full and misses >= _MISSES_IN_A_ROW and not judge.knows(held, vector):
            continue
        memory = memories[passage.memory]
        event = _event(evidence, memory, standing(evidence.store, memory, passage.text))
        if not event or not usable(event) or (not is_full and judge.is_a_sibling(event, held)):
            continue
        is_new = not judge.knows(held, vector)
        verdict = judge.verdict(event, held, vector, closeness)
        events.is_whole &= verdict is not None
        if verdict:
            events.found.append(event)
            if is_full:
                judge.note_plain(event, vector)
        if is_new and not is_full:
            misses = 0 if verdict else misses + 1
    events.found = list(_separate(evidence, sorted(events.found, key=lambda each: each.order)))
    return events


def _candidates(evidence: Evidence) -> list[tuple[Passage, tuple[bool, ...], Vectors, float]]:
    """Each with which of the telling terms it holds, the likeliest first."""
    store, question, scope = evidence.store, evidence.question, evidence.scope
    if "episodic" not in scope.types:
        return []
    start, end = scope.start, min(scope.end, question.now.timestamp() + 1)
    if span := question.span:
        start = max(start, span.start.timestamp())
        end = min(end, (span.end + _TOLD_WITHIN).timestamp())
    scope = Scope(("episodic",), start, end)
    wanted = [term.forms for term in evidence.telling]
    every = store.passages.holding(wanted, scope) if wanted else store.passages.during(scope, 5000)
    ids = set(every)
    known = store.passages.keywords.look_up(form for forms in wanted for form in forms)
    ids.update(store.passages.keywords.best(known, _NEAREST // 3, scope))
    meaning = _meaning(evidence)
    if meaning is not None:
        ids.update(store.vectors.nearest(meaning, _NEAREST, scope))
    passages = [each for each in store.passages.fetch(ids) if each.is_in(scope)]
    size = 1 if meaning is None else len(meaning)
    vectors = np.zeros((len(passages), size), np.float32)
    if meaning is not None and passages:
        vectors = store.vectors.of(passages, size)
    found = []
    for passage, vector in zip(passages, vectors, strict=True):
        terms = passage.terms.split()
        held = tuple(not forms.isdisjoint(terms) for forms in wanted)
        closeness = 0 if meaning is None else float(vector @ meaning)
        if all(held) or closeness >= _LEAST_CLOSENESS:
            found.append((all(held), closeness + 0.1 * any(held), passage, held, vector, closeness))
    found.sort(key=lambda each: each[:2], reverse=True)
    return [each[2:] for each in found]


def _meaning(evidence: Evidence) -> Vectors | None:
    try:
        statement = evidence.question.statement
        return evidence.store.vectors.encode(statement) if statement else None
    except ModelMissing:
        return None


def _event(evidence: Evidence, memory: Memory, text: str) -> Event | None:
    """None if its words or its speaker show that it is not such an event."""
    question, body = evidence.question, memory.body
    if not isinstance(body, Episodic) or not memory.is_source or memory.superseded_by:
        return None
    if not text or body.event_type in ("sight", "correction"):
        return None
    clue = Clue(text, memory, memory)
    if not by_wearer(memory) and memory.provenance == "overheard":
        named = subjects.speakers_named(question, {memory.speaker} - {""})
        if not named or subjects.fit(question, clue, named) < 1:
            return None
    if evidence.is_ruled_out(clue):
        return None
    topic = frozenset().union(*(term.forms for term in evidence.telling))
    sentence = words.plain(clue.sentence(topic))
    if not happened(sentence, topic) or cue("QUESTION_MARK").search(sentence):
        return None
    doer = question.grammar.subject_of(question.timeless)
    if doer and not clue.holds(words.term_set(doer)):
        return None
    if not doer and question.grammar.is_anothers_deed(sentence, question.stems):
        return None
    local = memory.time.astimezone(question.now.tzinfo)
    spans = words.times_in(sentence, local) or words.times_in(sentences(text)[0], local)
    if spans and all(span.start > local for span in spans) and not _is_past(sentence, spans):
        return None
    # An hour with no day is of the day of the note, and the note's own time will do.
    spans = [
        s for s in spans if s.grain not in ("minute", "hour") or cue("RELATIVE").search(s.text)
    ]
    past = [span for span in spans if span.start <= local and not span.start <= local < span.end]
    when = past[0] if past else around(local, "minute")
    period = question.span
    if period and not period.start <= when.start < period.end:
        return None
    return Event(memory, text, when, bool(past))


def _is_past(sentence: str, spans: list[Span]) -> bool:
    """ "Saw the dentist, back on 4 May" tells of one visit, and plans another."""
    return bool(cue("OPENS_IN_THE_PAST").match(sentence[: spans[0].at[0]]))


def happened(sentence: str, topic: frozenset[str]) -> bool:
    tokens = list(cue("TOKEN").finditer(sentence))
    at = next((token.end() for token in tokens if words.term_set(token[0]) & topic), None)
    clause = cue("CLAUSE_BREAK").split(sentence[:at])[-1]
    ahead = " ".join(clause.split()[-7:] if at else clause.split()[:4])
    near = " ".join(sentence[at or 0 :].split()[:3])
    undone = cue("UNDOING").search(ahead) or cue("CALLED_OFF").search(f"{ahead} {near}")
    return not (undone or cue("A_STATE").match(near) or cue("HABIT").search(f"{ahead} {near}"))


class _Judge:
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
        least = (
            0.15 if self._plain else 0.5
        )  # with nothing to liken it to, rowing passes for sailing
        if first.no > 0.5 or first.yes < least or first.yes + nearness < _ENOUGH_SUPPORT - 1:
            return False
        second = opinion.yes if (opinion := self._second_opinion(event)) else first.yes - 0.3
        return second > 0.5 and first.yes + second + nearness >= _ENOUGH_SUPPORT

    def _second_opinion(self, event: Event) -> Verdict | None:
        self._second_opinions += 1
        if self._second_opinions > _MOST_SECOND_OPINIONS:
            return None
        return self._evidence.judges.second_opinion(event.clue.shown(), self._statement)


def _separate(evidence: Evidence, events: list[Event]) -> Iterator[Event]:
    """A second mention is not another event."""
    kept: list[Event] = []
    for event in events:
        if not kept or not _is_the_same(evidence, kept[-1], event):
            kept.append(event)
        elif _tells_more(event, kept[-1]):
            kept[-1] = event
    yield from kept


def _tells_more(event: Event, other: Event) -> bool:
    return (bool(event.quantities), not event.is_told) > (bool(other.quantities), not other.is_told)


def _is_the_same(evidence: Evidence, first: Event, second: Event) -> bool:
    if first.memory.id == second.memory.id:
        return True
    if cue("REPEATED").search(second.text):
        return False
    topic = frozenset().union(*(term.forms for term in evidence.telling))
    tokens = cue("TOKEN").finditer(second.text)
    at = next((token.start() for token in tokens if stem(token[0].lower()) in topic), 0)
    refers_back = bool(cue("REFERRING").search(second.text[:at]))
    if first.when.start.date() != second.when.start.date():
        is_soon = second.when.start - first.when.start < timedelta(hours=36)
        return is_soon and refers_back and not second.quantities
    ones, others = ({(q.value, q.dimension) for q in each.quantities} for each in (first, second))
    if {unit for _, unit in ones} & {unit for _, unit in others}:
        return ones == others and (first.is_told or second.is_told)
    is_soon = second.when.start - first.when.start < _SAME_OCCASION
    return first.is_told or second.is_told or is_soon or refers_back
