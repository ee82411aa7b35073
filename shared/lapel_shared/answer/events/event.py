"""One event: whether a note tells of it by its grammar, and whether another tells of it again."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from lapel_shared.answer import subjects, words
from lapel_shared.answer.clues import Clue, by_wearer
from lapel_shared.answer.evidence import Evidence
from lapel_shared.answer.question import cue
from lapel_shared.language.base.questions import Quantity
from lapel_shared.language.base.span import around
from lapel_shared.language.when import Span
from lapel_shared.memory import Episodic, Memory
from lapel_shared.text.passages import sentences
from lapel_shared.text.terms import stem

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


def event_in(evidence: Evidence, memory: Memory, text: str) -> Event | None:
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
    topic = evidence.telling_forms
    sentence = words.plain(clue.sentence(topic))
    if not happened(sentence, topic) or cue("QUESTION_MARK").search(sentence):
        return None
    if question.grammar.is_a_state(sentence) and not words.quantities_in(sentence, memory):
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


def separate(evidence: Evidence, events: list[Event]) -> Iterator[Event]:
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
    topic = evidence.telling_forms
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
