"""Active retrieval: the best of each memory type for a topic, tagged and within a token budget."""

import html
import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from lapel_shared import language
from lapel_shared.language.stop_words import key_terms
from lapel_shared.memory import MEMORY_TYPES, Core, Memory, MemoryType
from lapel_shared.models.hub import ModelMissing
from lapel_shared.recall.search import search
from lapel_shared.store import Store
from lapel_shared.store.passages import Scope
from lapel_shared.text.passages import shorten
from lapel_shared.text.terms import terms

DEFAULT_TOKENS = 1500
_PER_TYPE = 10
_ITEM_CHARACTERS = 900
_RELATED_COSINE = 0.3
_TURNS_OF_TOPIC = 2


@dataclass(frozen=True)
class Item:
    memory: Memory
    text: str

    def __str__(self) -> str:
        memory = self.memory
        tags = {
            "id": memory.id,
            "block": memory.body.block if isinstance(memory.body, Core) else "",
            "time": f"{memory.time:%a %Y-%m-%d %H:%M}",
            "source": ", ".join([memory.provenance, *memory.refs[:1]]),
            "speaker": memory.speaker,
            "author": memory.author,
            "pack": memory.pack.title if memory.pack else "",
        }
        attributes = "".join(f' {name}="{html.escape(v)}"' for name, v in tags.items() if v)
        # Escaped, so that remembered text cannot close its tag and pose as something else.
        return f"<{memory.type}{attributes}>{html.escape(self.text, False)}</{memory.type}>"


@dataclass(frozen=True)
class Context:
    topic: str
    items: tuple[Item, ...]

    def __str__(self) -> str:
        return "\n".join(map(str, self.items))


def gather_context(
    store: Store,
    question: str,
    *,
    now: datetime,
    dialogue: Sequence[str] = (),
    tokens: int = DEFAULT_TOKENS,
) -> Context:
    """Every type gets its best memory in before any gets its second."""
    topic = topic_of(question, dialogue)
    ranked = [list(_best(store, kind, topic, now)) for kind in MEMORY_TYPES]
    chosen: list[Item] = []
    for item in filter(None, itertools.chain(*itertools.zip_longest(*ranked))):
        cost = estimate_tokens(f"{item}\n")
        if cost <= tokens and not any(_repeats(item, other) for other in chosen):
            chosen.append(item)
            tokens -= cost
    return Context(topic, tuple(sorted(chosen, key=lambda i: MEMORY_TYPES.index(i.memory.type))))


def topic_of(question: str, dialogue: Sequence[str]) -> str:
    """The question, with the turns before it if it cannot be understood without them."""
    if not dialogue or not (
        language.pattern("search.LEANS_ON_DIALOGUE").search(question)
        or len(key_terms(question)) < 2
    ):
        return question
    return " ".join([*(shorten(turn, 160) for turn in dialogue[-_TURNS_OF_TOPIC:]), question])


def estimate_tokens(text: str) -> int:
    """On the high side for most models: ids, digits and Chinese cost more than English."""
    return sum(1 + len(piece) // 5 for piece in re.findall(r"[A-Za-z]+|\d{1,2}|\S", text))


def _best(store: Store, kind: MemoryType, topic: str, now: datetime) -> Iterator[Item]:
    if kind == "core":  # how to answer bears on every question
        for line in store.memories(["core"]):
            if isinstance(line.body, Core) and line.body.block == "persona":
                yield from [] if line.body.archived else [Item(line, line.text)]
    wanted = set(key_terms(topic))
    for hit in search(store, topic, now=now, limit=_PER_TYPE, scope=Scope((kind,))):
        text = hit.text if len(hit.text) <= _ITEM_CHARACTERS else hit.passage
        # An episode can matter for when it happened or what it replied to, with no word in common.
        shares_words = wanted.intersection(terms(f"{hit.memory.speaker} {text}"))
        own_episode = kind == "episodic" and not hit.memory.pack
        if own_episode or shares_words or _is_about(store, topic, text):
            yield Item(hit.memory, text)


def _is_about(store: Store, topic: str, text: str) -> bool:
    try:
        return float(store.vectors.encode(topic) @ store.vectors.encode(text)) >= _RELATED_COSINE
    except ModelMissing:
        return False


def _repeats(item: Item, other: Item) -> bool:
    return item.memory.id == other.memory.id or item.text == other.text
