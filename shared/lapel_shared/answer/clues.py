"""The sentences that search finds for a question, each with what was said around it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from lapel_shared.answer.question import Question
from lapel_shared.answer.words import term_set
from lapel_shared.language.when import Span, find_spans
from lapel_shared.memory import Episodic, Memory, Resource
from lapel_shared.recall import Hit
from lapel_shared.rules.meetings import is_meeting, is_transcript
from lapel_shared.store import Store
from lapel_shared.text.passages import sentences

_HITS_WITH_REPLIES = 6
# What a fact's slot says that its words may not: "I moved to Porto" is where I live.
_IMPLIED = {"home": "live home 住", "employer": "work 工作", "job": "occupation 职业", "car": "car"}
_LEANS_BACK = re.compile(r"\b(?:it|its|he|she|his|her|they|them|their|that|there)\b|[他她它]", re.I)


@dataclass(frozen=True)
class Clue:
    sentence: str
    memory: Memory
    origin: Memory  # the capture behind a derived memory; otherwise the memory itself
    rank: int
    context: tuple[tuple[frozenset[str], float], ...]  # terms nearby, and how much they count
    nearby: tuple[str, ...] = ()  # the sentences on either side
    prompt: Memory | None = None  # the question that it replies to
    heard: frozenset[str] = frozenset()  # the terms of the turn before it
    coverage: float = 0.0
    score: float = 0.0

    @property
    def sources(self) -> tuple[Memory, ...]:
        return (self.origin, self.memory, *([self.prompt] if self.prompt else []))

    @cached_property
    def terms(self) -> frozenset[str]:
        return term_set(self.sentence)

    @cached_property
    def spans(self) -> list[Span]:
        return find_spans(self.sentence, self.memory.time)

    def holds(self, forms: frozenset[str]) -> float:
        """How nearly it says one of these: 1 in the sentence itself, less around it."""
        if not forms.isdisjoint(self.terms):
            return 1.0
        return max((share for near, share in self.context if not forms.isdisjoint(near)), default=0)


def gather(store: Store, question: Question, hits: list[Hit]) -> Iterator[Clue]:
    texts = {hit.memory.id: (hit.memory, hit.text, rank) for rank, hit in enumerate(hits)}
    for rank, hit in enumerate(hits[:_HITS_WITH_REPLIES]):
        if _questions(hit.text) and (reply := turn_beside(store, hit.memory, 1)):
            texts.setdefault(reply.id, (reply, reply.text, rank))
    for memory, text, rank in texts.values():
        # Minutes quote many voices, and only the lines themselves say whose each one is.
        if memory.type == "vault" or is_meeting(memory) or is_transcript(memory):
            continue
        for clue in _clues(store, memory, text, rank):
            about_now = question.tense != "past" and question.kind != "date"
            yield _brought_up_to_date(store, clue, about_now)


def turn_beside(store: Store, memory: Memory, step: int) -> Memory | None:
    if not memory.thread:
        return None
    position = memory.position + step
    turn = next(iter(store.get_many(store.threads.lines(memory.thread, position, position))), None)
    return turn if turn and abs((turn.time - memory.time).total_seconds()) < 3600 else None


def origin_of(store: Store, memory: Memory) -> Memory:
    return max(store.get_many(memory.sources), key=lambda each: each.time, default=memory)


def is_question(sentence: str) -> bool:
    return sentence.rstrip("!\"”' ").endswith(("?", "？"))


def _questions(text: str) -> str:
    return " ".join(filter(is_question, sentences(text)))


def _clues(store: Store, memory: Memory, text: str, rank: int) -> Iterator[Clue]:
    body, origin = memory.body, origin_of(store, memory)
    heading = body.title if isinstance(body, Resource) else ""
    if isinstance(body, Episodic):
        heading = " ".join([body.place, *body.participants])
        if body.event_type == "sight":
            text, heading = body.details, f"{heading} {body.summary} sign saw"
    implied = _IMPLIED.get(memory.slot.partition("/")[2], "")
    around = [(term_set(implied), 1.0), (term_set(heading), 0.9), (term_set(text), 0.7)]
    before = turn_beside(store, memory, -1)
    asked = _questions(before.text) if before and before.speaker != memory.speaker else ""
    heard = term_set(before.text if before else "")
    around.append((heard, 0.5))
    prompt = before if asked else None
    said = sentences(text)
    for at, sentence in enumerate(said):
        if is_question(sentence):
            continue
        context = list(around)
        if asked:
            context.append((term_set(asked), 0.9 if at < 2 else 0.7))
        if at and _LEANS_BACK.search(sentence):
            context.append((term_set(said[at - 1]), 0.9))
        nearby = (*said[max(at - 1, 0) : at], *said[at + 1 : at + 2])
        yield Clue(sentence, memory, origin, rank, tuple(context), nearby, prompt, heard)


def _brought_up_to_date(store: Store, clue: Clue, about_now: bool) -> Clue:
    """A source stays searchable after its fact is replaced. The newer fact answers for it.

    A fact that the wearer corrected was never true, so it gives way for the past as well.
    """
    if not clue.memory.is_source or clue.memory.type == "resource":
        return clue
    for fact in store.derived_from([clue.memory.id]):
        if fact.type != "semantic" or not fact.superseded_by:
            continue
        stated = term_set(fact.text)
        if len(stated & clue.terms) < 0.6 * len(stated):
            continue
        newer = store.latest(fact)
        origin = origin_of(store, newer)
        corrected = origin.id == clue.memory.id and newer.maker == "wearer"
        if corrected or (about_now and origin.id != clue.memory.id):
            sentence = sentences(newer.text)[0]
            context = ((clue.terms if corrected else stated, 1.0),)
            return Clue(sentence, newer, origin, clue.rank, context)
    return clue
