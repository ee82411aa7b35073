"""Weighs each clue against the question, and keeps those that bear on it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import cached_property

from lapel_shared.answer import subjects, words
from lapel_shared.answer.clues import Clue, gather
from lapel_shared.answer.question import Question, Term
from lapel_shared.embedding.encoder import Vectors
from lapel_shared.language.stop_words import STOP_WORDS
from lapel_shared.language.when import is_plan
from lapel_shared.memory import Episodic
from lapel_shared.models.hub import ModelMissing
from lapel_shared.recall import Hit, search
from lapel_shared.store import Store
from lapel_shared.store.passages import Scope
from lapel_shared.text.placeholders import without_ids
from lapel_shared.text.terms import stem
from lapel_shared.text.terms import words as words_of

_HITS = 20
_WEIGHED = 12  # clues whose meaning is compared with the question's: each costs a model run
_PARAPHRASED = 4  # clues whose words are compared one by one
_SAME_MEANING = 0.62  # the cosine from which one word may stand for another
OF_ITS_KIND = 0.42  # the cosine of a word such as "breed" with one such as "labrador"
_ENOUGH = 0.6
_ENOUGH_IN_TALK = 0.7  # where more of a match is borrowed from the lines around it
WHOLE = 0.85
"""The coverage from which a clue says all that the question does."""


@dataclass(frozen=True)
class Evidence:
    """What the store holds on one question. Nothing is looked up until it is wanted."""

    store: Store
    question: Question
    scope: Scope
    _vectors: dict[str, Vectors] = field(default_factory=dict)

    def search(self, scope: Scope, query: str = "") -> list[Hit]:
        question = self.question
        types = tuple(each for each in scope.types if each in self.scope.types)
        within = Scope(types, max(scope.start, self.scope.start), min(scope.end, self.scope.end))
        if not types:
            return []
        return search(
            self.store, query or question.text, now=question.now, limit=_HITS, scope=within
        )

    @cached_property
    def hits(self) -> list[Hit]:
        found = self.search(self.scope)
        if span := self.question.span:
            then = self.search(Scope(start=span.start.timestamp(), end=span.end.timestamp()))
            found += [hit for hit in then[:8] if all(hit.memory.id != f.memory.id for f in found)]
        return found

    @cached_property
    def clues(self) -> list[Clue]:
        """The sentences that are about the right person, thing and time, best first."""
        question = self.question
        found = [
            clue
            for clue in gather(self.store, question, self.hits)
            if self.scope.start <= clue.memory.time.timestamp() < self.scope.end
            and self._timely(clue)
        ]
        voices = {clue.origin.speaker for clue in found if not subjects.by_wearer(clue.origin)}
        voices |= {clue.prompt.speaker for clue in found if clue.prompt}
        # An author called "The Baker" or "Coffee Lab" is not named by "the" or "coffee".
        authors = {clue.origin.author for clue in found if clue.origin.pack}
        voices -= {each for each in authors if not subjects.names_author(question, each)}
        speakers = subjects.speakers_named(question, {each for each in voices if each.strip()})
        terms = self._terms(speakers)
        if not (terms or speakers or question.span):
            return []
        found = [replace(clue, coverage=_coverage(terms, clue)) for clue in found]
        found.sort(key=lambda clue: 0.01 * clue.rank - clue.coverage)
        fits = [(clue, subjects.fit(question, clue, speakers)) for clue in found]
        right = [(clue, fit) for clue, fit in fits if fit][:_WEIGHED]
        weighed = [
            self._weigh(terms, clue, fit, n < _PARAPHRASED) for n, (clue, fit) in enumerate(right)
        ]
        rivals = [
            self._weigh(terms, clue, 1, False) for clue in [c for c, fit in fits if not fit][:3]
        ]
        rival = max((clue.score for clue in rivals), default=0)
        # When it fits someone else much better, the question has the wrong person.
        kept = [
            c
            for c in weighed
            if c.score >= (_ENOUGH_IN_TALK if c.origin.thread else _ENOUGH)
            and (c.coverage >= WHOLE or c.score >= rival)
        ]
        return sorted(kept, key=lambda clue: -clue.score)

    def best(self, usable: Callable[[Clue], object] = lambda _: True) -> Clue | None:
        """The best usable clue; of several that say it all, the newest."""
        clues = [clue for clue in self.leading(0.3) if usable(clue)]
        if not clues:
            return None
        top = clues[0]
        level = [c for c in clues if c.coverage >= max(WHOLE, top.coverage - 0.1)]
        level = [clue for clue in level if clue.score >= top.score - 0.25]
        return max(level, key=lambda clue: clue.memory.time, default=top)

    def leading(self, margin: float) -> list[Clue]:
        return [clue for clue in self.clues if clue.score >= self.clues[0].score - margin]

    def similarity(self, one: str, other: str) -> float:
        """The cosine of two texts, or 0 while the model is missing."""
        try:
            for text in {one, other} - self._vectors.keys():
                self._vectors[text] = self.store.vectors.encode(text)
        except ModelMissing:
            return 0.0
        return float(self._vectors[one] @ self._vectors[other])

    def news(self, clue: Clue) -> list[str]:
        """The words of a clue that the question does not hold."""
        known = self.question.stems
        every = dict.fromkeys(words_of(without_ids(clue.sentence)))
        return [word for word in every if word not in STOP_WORDS and stem(word) not in known]

    def _terms(self, speakers: list[str]) -> list[Term]:
        question, voices = self.question, words.term_set(" ".join(speakers))
        terms = [term for term in question.terms if stem(term.word) not in voices]
        names = [name for name in question.names if words.term_set(name).isdisjoint(voices)]
        weight = 0.4 if sum(term.weight for term in terms) >= 1 and not speakers else 1
        return terms + [Term(name, words.term_set(name), weight, not speakers) for name in names]

    def _timely(self, clue: Clue) -> bool:
        if not (span := self.question.span):
            return True
        # Talk tells of a date some days after it, where "yesterday" is meant exactly.
        slack = timedelta(days=10 if clue.origin.thread and re.search(r"\d", span.text) else 0)
        start, end = span.start - slack, span.end + slack
        body = clue.memory.body
        time = (isinstance(body, Episodic) and body.occurred_at) or clue.memory.time
        if clue.spans and any(each.start < end and each.end > start for each in clue.spans):
            return True
        if clue.memory.pack and not isinstance(body, Episodic):
            return False  # its time is only when the pack was made
        return start <= time < end and (bool(slack) or not clue.spans)

    def _weigh(self, terms: list[Term], clue: Clue, fit: float, closely: bool) -> Clue:
        question = self.question
        missing = [term for term in terms if not clue.holds(term.forms)]
        if any(term.required or words.opposed(stem(term.word)) & clue.terms for term in missing):
            return clue
        others = (clue.terms & words.PEOPLE) - question.stems
        if others and any(stem(term.word) in words.PEOPLE for term in missing):
            return clue
        if question.chinese:  # the default model has little Chinese
            return replace(clue, score=fit * clue.coverage - 0.002 * clue.rank)
        total = sum(term.weight for term in terms)
        coverage, unmet = clue.coverage, 0.0
        for term in missing:
            near = self._nearest(term, clue) if closely else 0
            if near >= (OF_ITS_KIND if term.word in question.focus.split() else _SAME_MEANING):
                coverage += 0.7 * term.weight / total
            elif term.weight >= 1:
                unmet += term.weight
        speaker = "" if subjects.by_wearer(clue.origin) else clue.origin.speaker
        meaning = self.similarity(question.text, f"{speaker}: {clue.sentence}".lstrip(": "))
        score = coverage + 0.5 * (meaning - 0.45) + 0.15 / (1 + clue.rank) - 0.5 * (1 - fit)
        said = any(clue.holds(term.forms) == 1 for term in question.terms)
        if question.terms and not (said or clue.origin.thread):
            score -= 0.15
        if question.tense == "past" and question.kind != "date" and is_plan(clue.sentence):
            score -= 0.1
        if unmet and not clue.origin.thread:
            score -= 0.3  # a note says what it is about, where talk leaves much unsaid
        if not self.news(clue) and question.kind not in ("whether", "date"):
            score -= 0.3
        return replace(clue, coverage=coverage * (0.5 + fit / 2), score=score)

    def _nearest(self, term: Term, clue: Clue) -> float:
        if stem(term.word) in words.PEOPLE or term.word[0].isupper() or not term.word.isalpha():
            return 0.0
        return max((self.similarity(term.word, word) for word in self.news(clue)[:12]), default=0)


def _coverage(terms: list[Term], clue: Clue) -> float:
    total = sum(term.weight for term in terms)
    return sum(term.weight * clue.holds(term.forms) for term in terms) / total if total else 1.0
