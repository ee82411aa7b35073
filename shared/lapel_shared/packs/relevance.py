"""Which memories are about a topic.

A search ranks, and so always has a best hit. Here the bars are absolute, and nothing may pass.
"""

import logging
import re
from collections.abc import Sequence

from lapel_shared.embedding.encoder import Vectors
from lapel_shared.language.stop_words import key_terms
from lapel_shared.memory import Memory, Resource, Semantic
from lapel_shared.models.hub import ModelMissing
from lapel_shared.store import Store
from lapel_shared.store.passages import Passage, Scope
from lapel_shared.text.passages import passages
from lapel_shared.text.terms import is_unspaced, terms

log = logging.getLogger("lapel")

_MOST_WORDS, _MOST_PAIRS = 0.75, 0.55  # a Chinese phrase also has pairs that straddle its words
# The least cosine with the topic, for:
_SURE = 0.5  # any text
_PRIVATE = 0.42  # an episode or a fact about a person, in other words than the topic's
_ANCHOR = 0.35  # the best memory, if none has the topic's words
_CLOSE = 0.3  # any other memory, in other words
_NEAR = 0.2  # a paragraph of a document that has matched
_FAINT = 0.12  # a memory with the topic's words
_SAMPLED_PARAGRAPHS = 24
_MOST_OF_A_DOCUMENT = 0.7


class Topic:
    def __init__(self, store: Store, text: str) -> None:
        self._store = store
        every = key_terms(text)
        self._terms = [t for t in every if len(t) > 1 or not is_unspaced(t)] or every
        self._enough = _MOST_PAIRS if is_unspaced(text) else _MOST_WORDS
        self._vector = self._meaning(text)

    def matches(self, scope: Scope, depth: int) -> list[Memory]:
        """Current memories with a passage on the topic, best first."""
        store = self._store
        ids = {*store.passages.matching(self._terms, depth, scope)}
        if self._vector is not None:
            ids.update(store.vectors.nearest(self._vector, depth, scope))
        found = store.passages.fetch(ids)
        current = {m.id: m for m in store.get_many(p.memory for p in found) if not m.superseded_by}
        best = self._judged([each for each in found if each.memory in current], current)
        return [current[each] for each in sorted(best, key=lambda each: (-best[each], each))]

    def names(self, title: str) -> bool:
        return self._share(terms(title)) >= self._enough or self._cosine(title) >= _SURE

    def fills(self, document: Resource) -> bool:
        """Whether most of it is on the topic, as a diary that mentions the topic is not."""
        parts = [part for each in re.split(r"\n\s*\n", document.content) for part in passages(each)]
        parts = parts[:: len(parts) // _SAMPLED_PARAGRAPHS + 1]
        on_topic = [p for p in parts if self._share(terms(p)) > 0.5 or self._cosine(p) >= _NEAR]
        return sum(map(len, on_topic)) >= _MOST_OF_A_DOCUMENT * sum(map(len, parts))

    def _judged(self, found: Sequence[Passage], current: dict[str, Memory]) -> dict[str, float]:
        """The best score of each memory that has a passage on the topic."""
        best: dict[str, float] = {}
        anchored = False
        for passage, cosine in zip(found, self._cosines(found), strict=True):
            share = self._share(passage.terms.split())
            if self._admits(current[passage.memory], passage.text, share, cosine):
                best[passage.memory] = max((cosine or 0) + share / 2, best.get(passage.memory, 0))
                anchored |= share >= self._enough or (cosine or 0) >= _ANCHOR
        return best if anchored else {}  # in a large store, something is always fairly close

    def _admits(self, memory: Memory, text: str, share: float, cosine: float | None) -> bool:
        if share >= self._enough:
            return cosine is None or cosine >= _FAINT
        if cosine is None or cosine < (_PRIVATE if is_private(memory) else _CLOSE):
            return False
        return (
            not share or cosine >= _SURE or self._cosine(self._apart_from_its_words(text)) >= _FAINT
        )

    def _cosines(self, found: Sequence[Passage]) -> list[float | None]:
        """None where the model has not read a passage, or cannot."""
        if self._vector is None:
            return [None] * len(found)
        index = self._store.vectors
        return [
            float(vector @ self._vector) if vector.any() and index.can_read(each.text) else None
            for each, vector in zip(found, index.of(found, len(self._vector)), strict=True)
        ]

    def _apart_from_its_words(self, text: str) -> str:
        """One shared word can bring "child maintenance" close to "bike maintenance"."""
        return " ".join(word for word in text.split() if not self._share(terms(word)))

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


def is_private(memory: Memory) -> bool:
    body = memory.body
    return body.path[:1] == ("People",) if isinstance(body, Semantic) else memory.type == "episodic"
