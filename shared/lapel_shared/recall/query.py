"""What a question asks for: its topic, its times and its tense."""

import re
from dataclasses import dataclass
from datetime import datetime

from lapel_shared.language.base.tense import Direction, direction_of
from lapel_shared.language.stop_words import STOP_WORDS, key_terms
from lapel_shared.language.when import Span, find_spans
from lapel_shared.text.terms import words

FIRST_PERSON = frozenset({"i", "im", "my", "me", "we", "our", "我"})

_MOST_TERMS = 64
_STOP_CHARACTERS = {word for word in STOP_WORDS if not word.isascii()}
_ASKS_WHEN = re.compile(
    r"^\W*when\b|\bwhen (?:did|do|does|is|was|are|were|will|has|have)\b|\bhow long\b"
    r"|\b(?:what|which) (?:date|day|time|week|month|year)\b|什么时候|何时|哪天|哪一?年|几点|几号",
    re.I,
)
_ASKS_LATEST = re.compile(
    r"\b(?:latest|newest|most recent(?:ly)?|last time|currently|these days|now)\b"
    r"|最近|最新|现在|目前|上次",
    re.I,
)
# Words for remembering in general. With a time and only these, the time is the whole question.
_ANYTHING = re.compile(
    r"\b(?:(?:note|record|happen|remember|mention|talk|save|capture)[ds]?|happened|happening"
    r"|remembered|recorded|mentioned|talked|say|said|see|saw|hear|heard|write|wrote|down|done"
    r"|tell|show|anything|everything|things?|memory|memories|plans?|planned|going|go|went)\b"
    r"|记录|记下|笔记|发生|事情|安排|哪些|一下|[记做干说看到事些有都过]",
    re.I,
)


@dataclass(frozen=True)
class Query:
    text: str
    terms: list[str]  # all that are searched for
    topic: list[str]  # those outside time phrases
    spans: list[Span]
    direction: Direction | None
    asks_when: bool
    asks_latest: bool
    about_me: bool
    bare: bool  # keywords, not a sentence
    only_time: bool  # "what did I note this morning?"


def read_query(text: str, now: datetime) -> Query:
    spans = find_spans(text, now)
    timeless = text
    for span in spans:
        timeless = timeless.replace(span.text, " ")
    terms = key_terms(text)[:_MOST_TERMS]
    topic = set(key_terms(timeless))
    return Query(
        text=text,
        terms=terms,
        topic=[term for term in terms if term in topic],
        spans=spans,
        direction=direction_of(text),
        asks_when=bool(_ASKS_WHEN.search(text)),
        asks_latest=bool(_ASKS_LATEST.search(text)),
        about_me=not FIRST_PERSON.isdisjoint(words(text)),
        bare=STOP_WORDS.isdisjoint(words(text)),
        only_time=bool(spans) and _is_empty(_ANYTHING.sub(" ", timeless)),
    )


def _is_empty(text: str) -> bool:
    return all(word in STOP_WORDS or set(word) <= _STOP_CHARACTERS for word in words(text))
