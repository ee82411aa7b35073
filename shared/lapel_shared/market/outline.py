"""What an offer shows of its pack, unless its owner writes something else."""

from collections import Counter
from collections.abc import Sequence

from lapel_shared.packs.contents import Document, Item, Procedure
from lapel_shared.text.display import count
from lapel_shared.text.passages import shorten

_NOUNS = {
    "procedural": "procedure",
    "semantic": "fact",
    "resource": "document",
    "episodic": "episode",
}
_HEADINGS_SHOWN = 8


def summary_of(items: Sequence[Item]) -> str:
    counts = Counter[str](item.type for item in items)
    return ", ".join(count(counts[kind], noun) for kind, noun in _NOUNS.items() if counts[kind])


def preview_of(items: Sequence[Item]) -> str:
    """Goals and titles alone: a step or a fact would give away what is for sale."""
    headings = [
        f"{shorten(item.goal, 160)} ({count(len(item.steps), 'step')})"
        if isinstance(item, Procedure)
        else item.title
        for item in items
        if isinstance(item, Procedure | Document)
    ]
    return "\n".join(headings[:_HEADINGS_SHOWN])
