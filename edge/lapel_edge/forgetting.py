"""Forgetting a memory and all that rests on it, here and, at the next sync, everywhere."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from lapel_edge import core
from lapel_edge.device import Device
from lapel_edge.intake import signposts
from lapel_edge.intake.recorder import index_new_memories
from lapel_shared.memory import Memory
from lapel_shared.recall import search
from lapel_shared.store.passages import EVERYTHING, Scope
from lapel_shared.text.terms import STOP_WORDS, stem, terms
from lapel_shared.text.terms import words as words_of
from lapel_shared.when import find_spans

_MOST_DESCRIBED = 500
_VAGUE = frozenset(["everything", "anything", "said", "told", "saw", "heard", "happened", "note"])


def described_by(device: Device, words: str, now: datetime) -> list[Memory]:
    """The sources that "the last ten minutes" or "about the kayak" can mean."""
    store, words = device.store, device.guard.screen_question(words)
    span = next(iter(find_spans(words, now, prefer="past")), None)
    about = words.replace(span.text, " ") if span else words
    wanted = {stem(word) for word in words_of(about) if word not in STOP_WORDS | _VAGUE}
    # A capture in this very second is within "the last ten minutes".
    window = span and (span.start, span.end + timedelta(seconds=span.end == now))
    if not wanted:
        return (
            [m for m in store.memories(history=True, between=window) if m.is_source] if span else []
        )
    scope = Scope(start=window[0].timestamp(), end=window[1].timestamp()) if window else EVERYTHING
    hits = search(store, about, now=now, limit=_MOST_DESCRIBED, method="bm25", scope=scope)
    return [
        hit.memory
        for hit in hits
        if not hit.memory.sources and wanted <= set(terms(f"{hit.memory.speaker} {hit.text}"))
    ]


def would_forget(device: Device, memories: Sequence[Memory]) -> list[Memory]:
    store = device.store
    chosen = [
        s.id for memory in _with_twins(device, memories) for s in store.tombstones_for(memory)
    ]
    return store.get_many([*chosen, *(memory.id for memory in store.derived_from(chosen))])


def forget(device: Device, memories: Sequence[Memory]) -> list[Memory]:
    """Returns everything that went."""
    store = device.store
    with device.db.writing():
        gone = would_forget(device, memories)
        for memory in _with_twins(device, memories):
            edits = signposts.without_sign(store, memory)
            device.outbox.add(store.apply([*edits, *store.tombstones_for(memory)]), "change")
        core.keep_within_bounds(device)  # older lines may have come back
    index_new_memories(device)
    return gone


def _with_twins(device: Device, memories: Sequence[Memory]) -> list[Memory]:
    """A fact can also be a core line, and a secret has an entry for each time that it was seen."""
    found = list(memories)
    for memory in memories:
        if memory.type == "vault":
            found += device.store.get_many(device.vault.with_same_value(memory.id))
        elif memory.slot:
            found += [m for m in device.store.derived_from(memory.sources) if m.slot == memory.slot]
    return list({memory.id: memory for memory in found}.values())
