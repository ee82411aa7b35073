"""Which memories are about a topic.

A search ranks, and so always has a best hit. Here the bars are absolute, and nothing may pass.
"""

import logging
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lapel_shared.embedding.encoder import Vectors
from lapel_shared.embedding.hub import ModelMissing
from lapel_shared.memory import Memory, Resource
from lapel_shared.store import Store
from lapel_shared.store.passages import Passage, Scope
from lapel_shared.text.passages import passages
from lapel_shared.text.terms import is_unspaced, key_terms, terms

log = logging.getLogger("lapel")

_MOST_WORDS, _MOST_PAIRS = 0.75, 0.55  # a Chinese phrase also has pairs that straddle its words
# Cosines with the topic: enough alone, with other evidence, and with all its words.
_CLOSE, _NEAR, _FAINT = 0.45, 0.25, 0.15
_AKIN = 0.45  # between two memories
_SAMPLED_PARAGRAPHS = 24
_MOST_OF_A_DOCUMENT = 0.7


class Match(NamedTuple):
    memory: Memory
    score: float


class Topic:
    def __init__(self, store: Store, text: str) -> None:
        self._store = store
        every = key_terms(text)
        self._terms = [t for t in every if len(t) > 1 or not is_unspaced(t)] or every
        self._enough = _MOST_PAIRS if is_unspaced(text) else _MOST_WORDS
        self._vector = self._meaning(text)

    def matches(self, scope: Scope, depth: int) -> list[Match]:
        """Current memories with a passage on the topic, or much like one that is. Best first."""
        store = self._store
        ids = {*store.passages.matching(self._terms, depth, scope)}
        if self._vector is not None:
            ids.update(store.vectors.nearest(self._vector, depth, scope))
        found = store.passages.fetch(ids)
        current = {m.id: m for m in store.get_many(p.memory for p in found) if not m.superseded_by}
        found = [each for each in found if each.memory in current]
        best: dict[str, float] = {}
        for passage, score in zip(found, self._scores(found), strict=True):
            if score > best.get(passage.memory, 0):
                best[passage.memory] = score
        ranked = sorted(best, key=lambda each: (-best[each], each))
        return [Match(current[each], best[each]) for each in ranked]

    def names(self, title: str) -> bool:
        return self._share(terms(title)) >= self._enough or self._cosine(title) >= _CLOSE

    def fills(self, document: Resource) -> bool:
        """Whether most of it is on the topic, as a diary that mentions the topic is not."""
        parts = [part for each in re.split(r"\n\s*\n", document.content) for part in passages(each)]
        parts = parts[:: len(parts) // _SAMPLED_PARAGRAPHS + 1]
        on_topic = [p for p in parts if self._share(terms(p)) > 0.5 or self._cosine(p) >= _NEAR]
        return sum(map(len, on_topic)) >= _MOST_OF_A_DOCUMENT * sum(map(len, parts))

    def _scores(self, found: Sequence[Passage]) -> list[float]:
        """Zero for a passage that is off the topic."""
        shares = np.array([self._share(each.terms.split()) for each in found])
        worded = shares >= self._enough
        if self._vector is None or not found:
            return list(shares * worded)
        vectors = self._store.vectors.of(found, len(self._vector))
        cosines = vectors @ self._vector
        unread = ~vectors.any(axis=1) | [not self._store.vectors.can_read(p.text) for p in found]
        sure = (worded & (unread | (cosines >= _FAINT))) | (~unread & (cosines >= _CLOSE))
        # One passage of a document vouches for nothing, since it may hold other matters too.
        vouching = sure & [each.type != "resource" for each in found]
        kinship = (vectors @ vectors[vouching].T).max(axis=1, initial=0)
        akin = ~unread & (cosines >= _NEAR) & (kinship >= _AKIN)
        return list((sure | akin) * (np.maximum(cosines, 0) + shares / 2))

    def _share(self, held: Sequence[str]) -> float:
        return len(set(self._terms).intersection(held)) / max(len(self._terms), 1)

    def _cosine(self, text: str) -> float:
        if self._vector is None or (other := self._meaning(text)) is None:
            return 0
        return float(self._vector @ other)

    def _meaning(self, text: str) -> Vectors | None:
        vectors = self._store.vectors
        try:
            return vectors.encode(text) if vectors.can_read(text) else None
        except ModelMissing as error:
            log.warning("%s Gathering by keyword alone.", error)
            return None
