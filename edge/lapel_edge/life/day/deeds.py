"""What a note says that the wearer did, and when."""

import re
from collections.abc import Iterator
from datetime import datetime

from lapel_shared.language.stop_words import STOP_WORDS
from lapel_shared.language.when import Span, find_spans, is_plan
from lapel_shared.memory import Episodic, Memory
from lapel_shared.text.passages import sentences
from lapel_shared.text.placeholders import PLACEHOLDER
from lapel_shared.text.terms import is_unspaced, stem, words

_NOT_DONE = re.compile(
    r"n['’]t\b|\b(?:not|never|no|skipped|missed|forgot|cancell?ed|should|must|need|needs|want|"
    r"wanted|wish|might|would|could|if|like|love|hate|prefer|remind|remember|have to|used to)\b"
    r"|[?？没不别想要]|应该|打算|喜欢|忘|取消",
    re.IGNORECASE,
)
_HABITUAL = re.compile(
    r"\b(?:every|usually|always|daily|weekly|monthly|(?:once|twice|times) (?:a|per))\b"
    r"|每|经常|通常",
    re.IGNORECASE,
)
_IRREGULAR_PAST = """
    ate began blew bought broke brought built came caught chose cut did drank drew drove dug fed
    fell flew found froze gave got grew had heard held hit hung kept left lent lit lost made met
    paid put ran rang read rode sang sat saw sent set shot shut slept sold spent spoke stood swam
    swept taught threw told took went woke won wore wrote
"""
# A diary leaves out its subject: "Walked the dog". "Fred walked the dog" is another's deed.
_OWN = re.compile(
    r"\W*(?:(?:just|then|and|finally|also|on|at|in)\W+)*(?:(?:\w+ and )?I\b|we\b|"
    r"(?:\w{2,}ed|\w{2,}ing)\b(?! (?:\w{2,}ed|is|was|has|went)\b)|"
    rf"(?:{'|'.join(_IRREGULAR_PAST.split())}|at|back|breakfast|lunch|dinner)\b|"
    r"我(?!的|[妈爸哥姐弟妹]|朋友|同事)|[刚去在到吃喝做买看跑遛喂洗打练])",
    re.IGNORECASE,
)
_FILLERS = frozenset(
    map(stem, ["go", "get", "take", "usual", "finally", "quick", "done", "去", "刚", "到", "过"])
)


def deeds(note: Memory) -> Iterator[str]:
    """Its sentences that tell of something that the wearer did, less their dates."""
    if not isinstance(note.body, Episodic) or note.body.event_type != "note":
        return
    for sentence in sentences(note.body.summary):
        spans = find_spans(sentence, note.time)
        if _NOT_DONE.search(sentence) or is_habit(sentence) or is_plan(sentence):
            continue
        if any(span.start > note.time for span in spans):
            continue
        for span in spans:
            sentence = sentence.replace(span.text, "")
        if _OWN.match(sentence):
            yield " ".join(sentence.split()).strip(" ,.，。!！")


def is_habit(text: str) -> bool:
    return bool(_HABITUAL.search(text))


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
