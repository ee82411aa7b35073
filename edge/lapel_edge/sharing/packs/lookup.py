"""Installed memories in searches, contexts and answers, beside the wearer's own."""

import heapq
import itertools
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import cache, partial

from lapel_edge.device import Device
from lapel_edge.sharing.packs import index
from lapel_edge.sharing.packs.library import SHORT_ID
from lapel_shared import recall
from lapel_shared.answer import Answer
from lapel_shared.answer.follow_ups import asked_in
from lapel_shared.answer.packs import answer_from_packs, is_about_own_life, may_inform
from lapel_shared.errors import BadInput, NotFound
from lapel_shared.language.stop_words import key_terms
from lapel_shared.memory import Memory
from lapel_shared.models.hub import ModelMissing
from lapel_shared.recall import Hit
from lapel_shared.recall.context import Item, gather_context
from lapel_shared.store import Store
from lapel_shared.store.passages import Scope
from lapel_shared.text.terms import terms

_RELATED = 0.3  # one word in three, or a cosine of that


def find_memory(device: Device, prefix: str) -> Memory:
    """The wearer's own memory whose id starts so, or else an installed one."""
    try:
        return device.store.find(prefix)
    except NotFound as error:
        try:
            found = index.consult(device, lambda store: store.find(prefix))
        except NotFound:
            found = None
        if not found:
            raise error from None
        return found


def find_own_memory(device: Device, prefix: str) -> Memory:
    """One that may be changed. A pack is signed as a whole, and stays whole."""
    memory = find_memory(device, prefix)
    if pack := memory.pack:
        raise BadInput(
            f"That memory is from “{pack.title}”, a pack by {pack.author}, and goes only with it: "
            f"run `lapel pack remove {pack.id[:SHORT_ID]}`."
        )
    return memory


def among(
    device: Device,
    own: list[Hit],
    query: str,
    *,
    now: datetime,
    limit: int,
    method: recall.Method,
    scope: Scope,
) -> list[Hit]:
    """The wearer's hits, in their order and with their scores, and those from packs among them."""
    search = partial(
        recall.search,
        query=query,
        now=now,
        limit=limit,
        method=method,
        scope=scope,
        or_nothing=True,
    )
    if not (theirs := index.consult(device, search)):
        return own
    # The ranker and BM25 score within one store, so the two lists need a common measure.
    closeness = cache(partial(_closeness, device.store, query, method))
    related = (hit for hit in theirs if method != "hybrid" or closeness(hit) >= _RELATED)
    if is_about_own_life(asked_in(query, now)):
        merged = list(itertools.islice(itertools.chain(own, related), limit))
    else:
        both = heapq.merge(own, related, key=closeness, reverse=True)
        merged = list(itertools.islice(both, limit))
    for at, hit in enumerate(merged):
        if hit.memory.pack:
            floor = next((each.score for each in merged[at:] if not each.memory.pack), 0)
            score = max(hit.score, floor)
            merged[at] = replace(hit, score=min(score, merged[at - 1].score) if at else score)
    return merged


def context(
    device: Device, question: str, now: datetime, dialogue: Sequence[str], tokens: int
) -> tuple[Item, ...]:
    def gather(store: Store) -> tuple[Item, ...]:
        if is_about_own_life(asked := asked_in(question, now, dialogue[::2])):
            return ()
        found = gather_context(store, question, now=now, dialogue=dialogue, tokens=tokens)
        return tuple(item for item in found.items if may_inform(asked, item.memory))

    return index.consult(device, gather) or ()


def answer(device: Device, question: str, now: datetime, previous: Sequence[str]) -> Answer | None:
    def find(store: Store) -> Answer | None:
        asked = asked_in(question, now, previous)
        if is_about_own_life(asked):
            return None
        return answer_from_packs(store, asked, device.judges())

    return index.consult(device, find)


def _closeness(store: Store, query: str, method: recall.Method, hit: Hit) -> float:
    if method in ("embedding", "string"):
        return hit.score
    wanted = set(key_terms(query))
    shared = wanted.intersection(terms(f"{hit.memory.speaker} {hit.passage}"))
    coverage = len(shared) / max(len(wanted), 1)
    try:
        if method == "hybrid" and store.vectors.can_read(query):
            return coverage + float(store.vectors.encode(query) @ store.vectors.encode(hit.passage))
    except ModelMissing:
        pass
    return coverage
