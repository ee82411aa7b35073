"""What the words that ask for a pack say: memories by id, a topic, a time and a type."""

import re
from dataclasses import dataclass
from datetime import datetime

from lapel_shared import language
from lapel_shared.errors import NotFound
from lapel_shared.language.stop_words import STOP_WORDS
from lapel_shared.language.when import Span, find_spans
from lapel_shared.memory import Memory, MemoryType
from lapel_shared.store import Store
from lapel_shared.store.passages import EVERYTHING
from lapel_shared.text.terms import words

_SEARCH = language.Patterns("search")
_ID = re.compile(r"(?<![^\s,])[a-z2-7]{8,16}(?![^\s,])")  # a shorter one could be a word by chance
_HINTS = {kind: re.compile(cue, re.I) for kind, cue in language.keyed("search.TYPES").items()}


@dataclass(frozen=True)
class Request:
    named: list[Memory]
    topic: str  # empty if there is only a time or a type
    period: tuple[float, float] | None
    hint: MemoryType | None
    title: str  # the topic with its type, so that its facts and its workflow are two packs


def read_request(store: Store, query: str, now: datetime) -> Request:
    named = {word: memory for word in _ID.findall(query) if (memory := _with_id(store, word))}
    text = _ID.sub(lambda word: " " if word[0] in named else word[0], query)
    spans = [span for span in find_spans(text, now) if not _is_part_of_a_name(store, text, span)]
    period = None
    if spans:
        is_open = _SEARCH.SINCE.search(text[: spans[0].at[0]])
        end = EVERYTHING.end if is_open else max(span.end for span in spans).timestamp()
        period = min(span.start for span in spans).timestamp(), end
    for span in spans:
        text = text.replace(span.text, " ")
    hint = next((kind for kind, cue in _HINTS.items() if cue.search(text)), None)
    topic = _trimmed(_SEARCH.FILLER.sub(" ", _HINTS[hint].sub(" ", text) if hint else text))
    return Request(
        list(named.values()), topic, period, hint, _trimmed(_SEARCH.FILLER.sub(" ", text))
    )


def _with_id(store: Store, word: str) -> Memory | None:
    try:
        return store.find(word)
    except NotFound:
        if len(word) == 16 and not word.isalpha():
            raise
        return None


def _is_part_of_a_name(store: Store, text: str, span: Span) -> bool:
    """The "Sunday" of "Sunday roast" is no time, if the wearer's memories speak of one."""
    following = re.match(r" [^\W\d]+", text[span.at[1] :])
    if not (following and span.text.isascii() and span.text.isalpha()):
        return False
    return bool(
        store.passages.containing(span.text + following[0].removesuffix("s"), 1, EVERYTHING)
    )


def _trimmed(text: str) -> str:
    """Without the little words that were left at its ends."""
    parts = [part.strip("".join(language.every("search.PARTICLES")) + ",") for part in text.split()]
    telling = [n for n, part in enumerate(parts) if not STOP_WORDS.issuperset(words(part))]
    return " ".join(parts[telling[0] : telling[-1] + 1]) if telling else ""
