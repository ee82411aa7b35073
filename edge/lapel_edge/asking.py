"""Questions and searches. They pass the guard on the way in, and the vault on the way out."""

import contextlib
import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from lapel_edge.device import Device
from lapel_shared import recall
from lapel_shared.answer import answer_offline
from lapel_shared.embedding.hub import ModelMissing
from lapel_shared.memory import MEMORY_TYPES, Memory, MemoryType
from lapel_shared.recall.context import DEFAULT_TOKENS, Context, gather_context
from lapel_shared.store.passages import Scope


@dataclass(frozen=True)
class Reply:
    answer: str | None  # None is "I don't know"
    sources: tuple[Memory, ...] = ()

    def as_dict(self) -> dict[str, Any]:
        return {"answer": self.answer, "sources": [memory.id for memory in self.sources]}


def search(
    device: Device,
    query: str,
    *,
    limit: int = 10,
    memory_type: MemoryType | None = None,
    method: recall.Method = "hybrid",
    now: datetime | None = None,
) -> list[recall.Hit]:
    if method in ("hybrid", "embedding"):
        _finish_indexing(device)
    return recall.search(
        device.store,
        device.guard.screen_question(query),
        now=_local(device, now),
        limit=limit,
        method=method,
        scope=Scope((memory_type,) if memory_type else MEMORY_TYPES),
    )


def context(
    device: Device,
    question: str,
    *,
    dialogue: Sequence[str] = (),
    tokens: int = DEFAULT_TOKENS,
    now: datetime | None = None,
) -> Context:
    """What another assistant should know. It holds placeholders, and never a vault value."""
    _finish_indexing(device)
    turns = [*dialogue, question]
    *earlier, asked = (
        device.guard.screen_question(turn, previous)
        for previous, turn in itertools.pairwise(["", *turns])
    )
    return gather_context(
        device.store, asked, now=_local(device, now), dialogue=earlier, tokens=tokens
    )


def ask(
    device: Device, question: str, *, now: datetime | None = None, reveal: bool = False
) -> Reply:
    _finish_indexing(device)
    found = answer_offline(
        device.store, device.guard.screen_question(question), now=_local(device, now)
    )
    if not found:
        return Reply(None)
    return Reply(device.vault.fill(found.text, reveal=reveal), found.sources)


def _local(device: Device, now: datetime | None) -> datetime:
    return now.astimezone(device.zone) if now else device.now()


def _finish_indexing(device: Device, most: int = 500) -> None:
    """Embed what a missing model or an interrupted command left, unless that would take long."""
    if 0 < device.store.vectors.pending() <= most:
        with contextlib.suppress(ModelMissing):  # the search itself reports it
            device.store.vectors.catch_up()
