"""What a note says that the wearer did, and when."""

import re
from collections.abc import Iterator
from datetime import datetime

from lapel_shared import language
from lapel_shared.language.stop_words import STOP_WORDS
from lapel_shared.language.when import Span, find_spans, is_plan
from lapel_shared.memory import Episodic, Memory
from lapel_shared.text.passages import sentences
from lapel_shared.text.placeholders import PLACEHOLDER
from lapel_shared.text.terms import is_unspaced, stem, words

_LIFE = language.Patterns("life")
_OWN = re.compile(
    rf"(?i)\W*(?:(?:{language.either('life.BEFORE_A_DEED')})\W+)*"
    f"(?:{language.either('life.OWN_DEED')})"
)
_FILLERS = frozenset(map(stem, language.words("life.FILLERS")))


def deeds(note: Memory) -> Iterator[str]:
    """Its sentences that tell of something that the wearer did, less their dates."""
    if not isinstance(note.body, Episodic) or note.body.event_type != "note":
        return
    for sentence in sentences(note.body.summary):
        spans = find_spans(sentence, note.time)
        if _LIFE.NOT_DONE.search(sentence) or is_habit(sentence) or is_plan(sentence):
            continue
        if any(span.start > note.time for span in spans):
            continue
        for span in spans:
            sentence = sentence.replace(span.text, "")
        if _OWN.match(sentence):
            yield " ".join(sentence.split()).strip(" ,.，。!！")


def is_habit(text: str) -> bool:
    return bool(_LIFE.HABITUAL.search(text))


def gist(text: str) -> frozenset[str]:
    """The terms that tell one activity or place from another."""
    found = words(PLACEHOLDER.sub("", text))
    if is_unspaced(text):  # pairs of characters would tie it to one word order
        found = [word for word in found if len(word) == 1 or word.isascii()]
    return frozenset(stem(word) for word in found if word not in STOP_WORDS) - _FILLERS


def told_of(note: Memory, now: datetime) -> Span | None:
    """The earlier time that a note looks back to, as "I saw the dentist yesterday" does."""
    body = note.body
    if not isinstance(body, Episodic) or body.event_type != "note" or not body.occurred_at:
        return None
    if body.occurred_at > note.time:
        return None
    local = note.time.astimezone(now.tzinfo)
    said = local if local.utcoffset() == note.time.utcoffset() else note.time
    spans = find_spans(body.summary, said)
    return min(spans, key=lambda span: span.end - span.start, default=None)
