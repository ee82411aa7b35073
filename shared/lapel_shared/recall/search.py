"""The four search methods."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, get_args

import numpy as np

from lapel_shared.memory import Memory
from lapel_shared.store import Store
from lapel_shared.store.passages import EVERYTHING, Passage, Scope
from lapel_shared.text.terms import key_terms

Method = Literal["hybrid", "embedding", "bm25", "string"]
METHODS: tuple[Method, ...] = get_args(Method)

_CANDIDATES = 200
Scored = list[tuple[Passage, float]]


@dataclass(frozen=True)
class Hit:
    memory: Memory
    score: float
    passage: str  # the part of the memory that matched best

    @property
    def text(self) -> str:
        return self.passage if self.memory.type == "resource" else self.memory.text

    def as_dict(self) -> dict[str, Any]:
        memory = self.memory
        return {
            "id": memory.id,
            "type": memory.type,
            "text": self.text,
            "time": memory.time.isoformat(),
            "score": round(self.score, 4),
            "refs": list(memory.refs),
            "speaker": memory.speaker,
            "provenance": memory.provenance,
        }


def search(
    store: Store,
    query: str,
    *,
    now: datetime,
    limit: int = 10,
    method: Method = "hybrid",
    scope: Scope = EVERYTHING,
) -> list[Hit]:
    """The best current memories for a query, best first."""
    if not query.strip():
        return []
    depth = max(_CANDIDATES, 4 * limit)
    if method == "string":
        found = store.passages.fetch(store.passages.containing(query, depth, scope))
        scored = [(passage, len(query) / max(len(passage.text), len(query))) for passage in found]
    elif method == "bm25":
        scored = _by_keyword(store, query, depth, scope)
    elif method == "embedding":
        scored = _by_meaning(store, query, depth, scope)
    else:
        scored = _fused(store, query, depth, scope)
    return _best_of_each_memory(store, scored, limit)


def _by_keyword(store: Store, query: str, depth: int, scope: Scope) -> Scored:
    scores = store.passages.matching(key_terms(query), depth, scope)
    return [(passage, scores[passage.id]) for passage in store.passages.fetch(scores)]


def _by_meaning(store: Store, query: str, depth: int, scope: Scope) -> Scored:
    vector = store.vectors.encode(query)
    found = store.passages.fetch(store.vectors.nearest(vector, 2 * depth, scope))
    return list(zip(found, store.vectors.similarities(vector, found).tolist(), strict=True))


def _fused(store: Store, query: str, depth: int, scope: Scope) -> Scored:
    vector = store.vectors.encode(query)
    keyword = store.passages.matching(key_terms(query), depth, scope)
    found = store.passages.fetch({*keyword, *store.vectors.nearest(vector, depth, scope)})
    best = max(keyword.values(), default=1.0)
    scores = store.vectors.similarities(vector, found)
    scores = scores + 0.5 * np.array([keyword.get(passage.id, 0.0) / best for passage in found])
    return list(zip(found, scores.tolist(), strict=True))


def _best_of_each_memory(
    store: Store, scored: Iterable[tuple[Passage, float]], limit: int
) -> list[Hit]:
    hits: dict[str, Hit] = {}
    for passage, score in sorted(scored, key=lambda pair: (-pair[1], -pair[0].time)):
        if len(hits) == limit:
            break
        memory = None if passage.memory in hits else store.get(passage.memory)
        if memory and not memory.superseded_by:
            hits[memory.id] = Hit(memory, score, passage.text)
    return list(hits.values())
