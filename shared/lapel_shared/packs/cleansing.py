"""Memories as a pack's items: their words, and nothing that points back at the wearer's store."""

import re
from collections.abc import Callable, Iterable

from lapel_shared.detect import blank_secrets
from lapel_shared.memory import WEARER, Episodic, Memory, Procedural, Resource, Semantic
from lapel_shared.packs.barred import is_personal
from lapel_shared.packs.contents import (
    LINE_CHARACTERS,
    MOST_FOLDERS,
    MOST_STEPS,
    Document,
    Episode,
    Fact,
    Item,
    Procedure,
)
from lapel_shared.packs.positions import without_positions
from lapel_shared.rules.meetings import is_meeting, is_transcript
from lapel_shared.system.files import storable
from lapel_shared.system.ids import ID_PATTERN
from lapel_shared.text.display import plain
from lapel_shared.text.passages import shorten
from lapel_shared.text.placeholders import without_ids

Rewrite = Callable[[str], str]

_CUT_PLACEHOLDER = re.compile(r"\[vault:[a-z_:2-7]*\]?")
_ID = re.compile(rf"(?<![A-Za-z\d]){ID_PATTERN}(?![A-Za-z\d])")
_NO_WORD = re.compile(r"\d|[^aeiouy]{6}")
_SOURCE_NUMBER = re.compile(r"^\[\d+\] | \[\d+\]$", re.MULTILINE)
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff\U000e0000-\U000e007f]")  # in a preview too
_LINE_BREAK = re.compile(r"\r\n?|[\x0b\x0c\x85]")


def cleanse(text: str) -> str:
    """With `[email]` and the like for each secret, `[position]` and `[id]`."""
    text = blank_secrets(without_positions(printable(text)))
    text = _CUT_PLACEHOLDER.sub("[secret]", without_ids(text))
    return _ID.sub(lambda word: "[id]" if _NO_WORD.search(word[0]) else word[0], text)


def printable(text: str) -> str:
    return plain(_LINE_BREAK.sub("\n", _INVISIBLE.sub("", storable(text))))


def items_of(memories: Iterable[Memory], rewrite: Rewrite = str) -> list[Item]:
    """One for each that a pack may hold, without repeats. Cleansed text then passes `rewrite`."""
    items = (_item(memory, rewrite) for memory in memories if not is_personal(memory))
    return list(dict.fromkeys(item for item in items if item))


def _item(memory: Memory, rewrite: Rewrite) -> Item | None:
    cited = {memory.id, *memory.sources, *memory.supersedes}
    numbered = is_meeting(memory) or is_transcript(memory)

    def text(written: str) -> str:
        written = cleanse(_SOURCE_NUMBER.sub("", written) if numbered else written)
        return rewrite(_ID.sub(lambda word: "[id]" if word[0] in cited else word[0], written))

    def line(written: str) -> str:
        return shorten(text(written), LINE_CHARACTERS)

    match body := memory.body:
        case Procedural() if steps := [each for each in map(text, body.steps) if each]:
            if len(steps) > MOST_STEPS:
                steps[MOST_STEPS - 1 :] = ["\n".join(steps[MOST_STEPS - 1 :])]
            return Procedure(entry_type=body.entry_type, goal=text(body.goal), steps=tuple(steps))
        case Semantic():
            return Fact(
                name=line(body.name),
                summary=text(body.summary),
                details=text(body.details),
                path=tuple(map(line, body.path[:MOST_FOLDERS])),
            )
        case Resource():
            return Document(
                title=line(body.title),
                summary=text(body.summary),
                resource_type=shorten(cleanse(body.resource_type), LINE_CHARACTERS),
                content=text(body.content),
            )
        case Episodic() if memory.text.strip():  # a photo may have no words
            return Episode(
                summary=text(body.summary),
                details=text(body.details),
                speaker="" if body.actor == WEARER else line(body.actor),
                day=memory.time.date(),  # words such as "yesterday" count from it
            )
    return None
