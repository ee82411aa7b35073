"""Gathering the few hundred passages worth ranking: by keyword, meaning, time and adjacency."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from lapel_shared.embedding.encoder import Vectors
from lapel_shared.language.stop_words import key_terms
from lapel_shared.memory import WEARER
from lapel_shared.models.hub import ModelMissing
from lapel_shared.recall.query import Query
from lapel_shared.store import Store
from lapel_shared.store.keywords import Scores, Term, count_terms, saturate
from lapel_shared.store.passages import Passage, Scope

log = logging.getLogger("lapel")

REACH = 3  # lines either side of a match that may hold its answer
_DEPTH = 100  # from each index
_KEPT = 100  # of all those, by a first rough score
_SEEDS = 30  # of those, the ones that bring their neighbours
_MOST_SPANS = 2
_TOLD_WITHIN = 7 * 86_400  # of an event, so a question's date also looks at the days after it


@dataclass(frozen=True)
class Pool:
    """Candidates, in order of thread and position, with what is known of the query."""

    query: Query
    passages: list[Passage]
    terms: list[Term]
    topic: list[str]  # the terms that are neither times nor speakers' names
    named: dict[str, list[str]]  # the speakers that the query names, and by which terms
    meaning: Vectors | None  # None if the model is missing, or cannot read the query
    vectors: Vectors  # a row for each passage


def gather(store: Store, query: Query, scope: Scope, limit: int, *, vectors: bool = True) -> Pool:
    depth = max(_DEPTH, 2 * limit)
    found: dict[int, Passage] = {}

    def take(ids: Iterable[int]) -> None:
        found.update((each.id, each) for each in store.passages.fetch(set(ids) - found.keys()))

    terms = store.passages.keywords.look_up(query.terms)
    take(store.passages.keywords.best(terms, depth, scope))
    named = _named_speakers(query, found.values())
    names = {term for each in named.values() for term in each}
    topic = [term for term in query.topic if term not in names] or query.terms
    meaning = meaning_of(store, _without(names, query.text)) if vectors else None
    if meaning is not None:
        take(store.vectors.nearest(meaning, depth, scope))
    for span in query.spans[:_MOST_SPANS]:
        start, end = span.start.timestamp(), span.end.timestamp()
        take(store.passages.dated(start, end, depth // 6))
        take(store.passages.during(_narrowed(scope, start, end), limit * (1 + query.only_time)))
        soon_after = _narrowed(scope, start, end + _TOLD_WITHIN)
        take(store.passages.keywords.best(terms, depth // 3, soon_after))
        if meaning is not None:
            take(store.vectors.nearest(meaning, depth // 3, soon_after))

    def pool(ids: Iterable[int]) -> Pool:
        passages = [found[each] for each in ids if found[each].is_in(scope)]
        passages.sort(key=lambda each: (each.thread, each.position, each.id))
        size = len(meaning) if meaning is not None else 0
        matrix = store.vectors.of(passages, size) if size else np.empty((0, 0), np.float32)
        return Pool(query, passages, terms, topic, named, meaning, matrix)

    everything = pool(found)
    if not everything.passages:
        return everything
    kept = _most_promising(everything)[: max(_KEPT, 2 * limit)]
    neighbours = store.passages.around(kept[:_SEEDS], REACH)
    take(neighbours)
    return pool({*(each.id for each in kept), *neighbours} & found.keys())


def standardised(scores: Scores) -> Scores:
    """Spreads above the mean, by column. A handful of scores is too few to show its own spread."""
    return np.asarray((scores - scores.mean(axis=0)) / (scores.std(axis=0) + 0.02), np.float32)


def lengths_of(passages: Sequence[Passage]) -> Scores:
    return np.array([each.terms.count(" ") for each in passages], np.float32)


def _most_promising(pool: Pool) -> list[Passage]:
    topic = [term for term in pool.terms if term.text in pool.topic]
    counts = count_terms(topic, (each.terms for each in pool.passages))
    rarities = np.array([term.rarity for term in topic], np.float32)
    scores = standardised(saturate(counts, lengths_of(pool.passages)) @ rarities)
    if pool.meaning is not None:
        scores += standardised(pool.vectors @ pool.meaning)
    scores += [each.speaker in pool.named for each in pool.passages]
    times = np.array([(each.time, each.event_start) for each in pool.passages], float)
    for span in pool.query.spans:
        start, end = span.start.timestamp(), span.end.timestamp()
        scores += (start <= times[:, 0]) & (times[:, 0] < end + _TOLD_WITHIN)
        scores += ((start <= times) & (times < end)).any(axis=1) * (1 + 10 * pool.query.only_time)
    return [pool.passages[row] for row in np.lexsort((-times[:, 0], -scores))]


def _named_speakers(query: Query, passages: Iterable[Passage]) -> dict[str, list[str]]:
    named = {}
    for speaker in {each.speaker for each in passages} - {"", WEARER}:
        name = [term for term in key_terms(speaker) if term in query.terms]
        if any(len(term) > 1 for term in name):
            named[speaker] = name
    return named


def _without(names: set[str], text: str) -> str:
    """A name would swamp a short question's vector, and the ranker weighs the speaker anyway."""
    rest = " ".join(word for word in text.split() if not names >= set(key_terms(word)))
    return rest if names and rest else text


def meaning_of(store: Store, text: str) -> Vectors | None:
    try:
        return store.vectors.encode(text) if store.vectors.can_read(text) else None
    except ModelMissing as error:
        log.warning("%s Searching by keyword alone.", error)
        return None


def _narrowed(scope: Scope, start: float, end: float) -> Scope:
    return Scope(scope.types, max(scope.start, start), min(scope.end, end))
