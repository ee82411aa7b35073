"""The two core blocks. A block is its current lines, each of which is a memory."""

import re

from lapel_edge.device import Device
from lapel_edge.journal import writes
from lapel_shared import language
from lapel_shared.language.stop_words import key_terms
from lapel_shared.memory import Block, Core, Memory, MemoryType
from lapel_shared.store import Store

BLOCK_CHARACTERS = 5000
BLOCKS: tuple[Block, ...] = ("persona", "human")
_REWRITE_FROM, _REWRITE_TO = 0.9, 0.5
_SETTLED = re.compile(r"^(?:me|assistant)/[^/]+$")  # one value at a time, such as a home
_SELF = frozenset(key_terms("wearer user"))


def lines_of(store: Store, block: Block) -> list[Memory]:
    return [
        line
        for line in store.memories(["core"])
        if isinstance(line.body, Core) and line.body.block == block and not line.body.archived
    ]


def twins_of(store: Store, memory: Memory, kind: MemoryType) -> list[Memory]:
    """The rules can draw one claim both as a fact and as a core line."""
    found = store.derived_from(memory.sources) if memory.slot else []
    return [each for each in found if each.type == kind and each.slot == memory.slot]


def size_of(lines: list[Memory]) -> int:
    return sum(len(line.text) + 1 for line in lines)


def says_no_more(line: Memory, others: list[Memory]) -> bool:
    """Whether another line already holds all that this one says."""
    said = set(key_terms(line.text)) - _SELF
    return any(said <= set(key_terms(other.text)) for other in others)


def keep_within_bounds(device: Device) -> None:
    """Rewrite a block that is 90% full to half. What it drops is archived, and stays searchable."""
    for block in BLOCKS:
        lines = lines_of(device.store, block)
        if size_of(lines) < _REWRITE_FROM * BLOCK_CHARACTERS:
            continue
        kept: list[Memory] = []
        for line in sorted(lines, key=_worth, reverse=True):
            if size_of([*kept, line]) <= _REWRITE_TO * BLOCK_CHARACTERS:
                kept.append(line)
            else:
                archived = line.body.model_copy(update={"archived": True})
                writes.apply_local(device, [line.edited(body=archived)])


def _worth(line: Memory) -> tuple[bool, bool, bool, float]:
    vital = bool(language.pattern("life.VITAL").search(line.text))
    settled = bool(_SETTLED.match(line.slot))
    return vital, line.maker == "wearer", settled, line.time.timestamp()
