"""Minutes with no model: the sentences that carry a meeting, settle a thing or promise one."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from lapel_shared.language.stop_words import STOP_WORDS
from lapel_shared.language.when import find_spans
from lapel_shared.memory import Memory
from lapel_shared.rules.meetings import ActionItem, Minutes, Point, words_in
from lapel_shared.text.passages import shorten
from lapel_shared.text.placeholders import PLACEHOLDER
from lapel_shared.text.prose import HAN, capitalised, sentences
from lapel_shared.text.terms import stem, words

_MOST_POINTS, _MOST_LISTED, _MOST_TOPICS = 6, 20, 6
_LONGEST = 280
_MORNING, _EVENING = 9, 17  # the hours at which something promised for a whole day falls due

_SMALL_TALK = """
    yeah yes yep okay ok right well like think know mean thing things something anything stuff kind
    sort maybe probably actually really quite bit lot go going gonna wanna want get got say said see
    look make need one two good great sure guess let us might must still even much many way cause oh
    alright thanks thank please hello hi everyone come take put use try able else now first next
    people time work start done little different basically obviously pretty always another meeting
    dunno
"""
_EMPTY = {stem(word) for word in _SMALL_TALK.split()}
_NOISE = re.compile(
    r"\{\w+\}|\[(?:inaudible|laughter|music|crosstalk)\]"
    r"|(?<![\w-])(?:[Uu]h-huh|[Mm]m-hmm|[Uu][hm]+|[Ee]rm|[Hh]m+|[Mm]m+)\b ?,?"
    r"|\b(?:you know|I mean) ?,"
)
_STUTTER = re.compile(r"\b([^\W\d]+(?:[ '][^\W\d]+){0,2})(?: \1\b(?!'))+", re.I)
_OPENER = re.compile(
    r"^(?:\W*\b(?:so|and|but|okay|ok|yeah|yes|well|right|oh|alright)\b)*[ ,.]*", re.I
)
_WE = r"\bwe(?:'ll| will|'re going to| are going to|'re gonna| shall)"
_DECISION = re.compile(
    r"\b(?:decided|agreed (?:to|on|that)|we (?:all )?agree|settled on|we chose|we've chosen"
    r"|(?:it|that)(?:'s| is| was) (?:agreed|settled|approved|final)|decision(?: is\b| was\b|:))"
    rf"|^agreed\b|(?:{_WE}|\blet's) (?:just )?(?:go (?:with|for|ahead)|stick (?:with|to)|use|keep"
    r"|drop|switch|ship|launch|choose|pick|postpone|cancel|adopt|move (?!on))"
    r"|\bwe(?:'re| are) (?:going (?:with|for)|sticking|dropping|switching)|\bwe won't\b"
    r"|决定|同意|就这么定|确定(?:用|采用)",
    re.I,
)
_UNSETTLED = re.compile(
    r"\b(?:if|whether|maybe|perhaps|unless|might)\b|(?:n't|\bnot|\bnever|\bnothing|\bno) "
    r"(?:\w+ ){0,2}(?:decided|agreed?|settled|decision)|(?:没有?|未|不)(?:决定|同意)|如果",
    re.I,
)
_NAME = r"(?P<name>[A-Z][^\W\d]+(?: [A-Z][^\W\d]+)?)"
_PROMISES = [
    re.compile(pattern)
    for pattern in (
        rf"(?i:^(?:action(?: item| point)?|to-?do)\b)(?: for {_NAME})? ?[:,-] ?(?P<task>.+)",
        r"\b(?P<self>I)(?:'ll| will|'m going to| am going to|'m gonna| can take| need to| have to)"
        r" (?P<task>.+)",
        rf"\b{_NAME} ?,? (?:(?:can|could|will|would) you(?: please)?|please|you'll|you will"
        r"|you're (?:going to|gonna)) (?P<task>.+)",
        rf"\b{_NAME}(?:'ll| will| is going to| needs to| has to| agreed to) (?P<task>.+)",
        r"(?i:\b(?:we|someone|somebody) (?:needs? to|ha(?:ve|s) to|must|should)) (?P<dated>.+)",
        r"(?:(?P<self>我)|(?P<name>^[\u3400-\u9fff]{2,3}?))(?:来负责|负责|会在)(?P<task>.+)",
    )
]
_NO_TASK = re.compile(
    r"(?:just |also |now |quickly )?(?:not|never|be(?! (?:work|send|look|prepar|writ|do))|say|tell"
    r" you|admit|agree|think|guess|bet|see|go|start (?:with|by|off)|begin|show you|talk about|draw"
    r" an?|hand over|let you|leave it|have|try)\b"
)
_NOT_NAMES = STOP_WORDS | {"everyone", "everything", "nobody", "nothing", "please", "one", "let"}
# With no date, "I'll…" is mostly about the next few seconds, unless it is one of these.
_ERRAND = re.compile(
    r"(?:\w+ )?(?:send|e-?mail|write|draft|prepar|book|order|buy|call|phone|contact|ask|check"
    r"|review|updat|fix|test|measur|schedul|arrang|organi[sz]|set up|follow up|find out|investigat"
    r"|research|look(?:ing)? (?:\w+ )?into|work(?:ing)? on|shar|circulat|submit|fil|finish|build"
    r"|creat|handl|take care|chas|confirm|talk to|speak (?:to|with)|reach out|get back|bring|pay"
    r"|invit|publish|deploy|merg|design|collect|compar|print|upload|report|renew|deliver"
    r"|put together)(?:e|ing)?\b|[\u3400-\u9fff]"
)


class Sentence(NamedTuple):
    text: str
    line: Memory
    terms: frozenset[str]

    def as_point(self) -> Point:
        return Point(shorten(self.text, _LONGEST), self.line.speaker, self.line.id)


def take_minutes(lines: Sequence[Memory], sights: Sequence[Memory] = ()) -> Minutes:
    said = list(sentences_in(lines))
    decisions = [each for each in said if is_decision(each)][-_MOST_LISTED:]
    actions = {each.text: item for each in said if each not in decisions and (item := _task(each))}
    listed = {*actions, *(each.text for each in decisions)}
    points = _key_points(said, listed)
    seen = {words_in(sight): sight.id for sight in sights}
    return Minutes(
        [each.as_point() for each in points],
        list({each.text: each.as_point() for each in decisions}.values()),
        list(actions.values())[-_MOST_LISTED:],
        [Point(shorten(text, _LONGEST), "", seen[text]) for text in list(seen)[:_MOST_LISTED]],
    )


def topics(lines: Sequence[Memory]) -> list[str]:
    """The words that the meeting kept coming back to."""
    names = {word for line in lines for word in words(line.speaker)}
    said = [word for line in lines for word in _telling(_tidied(line.text)) if word not in names]
    spelling = {stem(word): word for word in reversed(said)}
    common = Counter(map(stem, said)).most_common(_MOST_TOPICS)
    return [spelling[term] for term, count in common if count > 1]


def sentences_in(lines: Sequence[Memory]) -> Iterator[Sentence]:
    """Without their ums, and whole even where subtitles cut one in two."""
    found: list[tuple[str, Memory]] = []
    for line in lines:
        for text in sentences(_tidied(line.text)):
            before, origin = found[-1] if found else (".", line)
            cut = before[-1] not in ".!?。！？" and len(before) < _LONGEST
            if cut and origin.speaker == line.speaker and text[0].islower():
                found[-1] = (f"{before} {text}", origin)
            else:
                found.append((text, line))
    for text, line in found:
        if plain := capitalised(_OPENER.sub("", text)):
            yield Sentence(plain, line, frozenset(map(stem, _telling(plain))))


def is_decision(sentence: Sentence) -> bool:
    text = sentence.text
    settled = _DECISION.search(text) and not _UNSETTLED.search(text) and text[-1] not in "?？"
    return bool(settled and sentence.terms - {"decid", "agre", "decis", "settl"})


def _key_points(said: Sequence[Sentence], listed: set[str]) -> list[Sentence]:
    """Greedily, the sentences that cover the most of what recurs and is not yet covered."""
    counts = Counter(term for each in said for term in each.terms)
    weights = {term: math.log(count + 0.2) for term, count in counts.items()}
    left = {
        number: each
        for number, each in enumerate(said)
        if len(each.terms) >= 3 and each.text not in listed and each.text[-1] not in "?？"
    }

    def worth(number: int) -> float:
        each = said[number]
        return float(math.fsum(weights[term] for term in each.terms) / (len(each.text) + 40) ** 0.7)

    chosen: list[int] = []
    while left and len(chosen) < _MOST_POINTS:
        chosen.append(best := max(left, key=worth))
        left = {n: each for n, each in left.items() if each.terms != said[best].terms}
        for term in said[best].terms:
            weights[term] *= 0.3
    return [said[number] for number in sorted(chosen)]


def _task(sentence: Sentence) -> ActionItem | None:
    line = sentence.line
    if _UNSETTLED.match(sentence.text):
        return None
    for pattern in _PROMISES:
        if not (match := pattern.search(sentence.text)):
            continue
        parts = match.groupdict()
        task, name = parts.get("task") or parts.get("dated") or "", parts.get("name") or ""
        name = re.sub(r"^(?:Then|Also|Now|Next) ", "", name)
        if name.lower() in _NOT_NAMES or _NO_TASK.match(task) or not _telling(task):
            continue
        due = _due(sentence.text, line.time)
        errand = _ERRAND.match(task) and not parts.get("dated") and len(sentence.terms) > 1
        if due or errand or pattern is _PROMISES[0]:
            text = capitalised(shorten(task.rstrip(".?!。？！ "), _LONGEST))
            return ActionItem(text, line.speaker if parts.get("self") else name, due, line.id)
    return None


def _due(text: str, said: datetime) -> datetime | None:
    spans = [span for span in find_spans(text, said, prefer="future") if span.end > said]
    if not spans:
        return None
    span = min(spans, key=lambda each: each.end - each.start)
    if span.grain in ("minute", "hour", "part"):
        return span.start if span.start > said else span.end
    if span.start > said:
        return span.start.replace(hour=_MORNING)
    last = span.end - timedelta(minutes=1)
    return evening if (evening := last.replace(hour=_EVENING, minute=0)) > said else last


def _tidied(text: str) -> str:
    text = " ".join(_NOISE.sub(" ", text.replace("’", "'")).split())
    text = re.sub(r"\b(?:[A-Z]_)+", lambda spelt: spelt[0].replace("_", ""), text)
    return re.sub(r" ([,.?!])(?!\w)", r"\1", _STUTTER.sub(r"\1", text))


def _telling(text: str) -> list[str]:
    return [
        word
        for word in words(PLACEHOLDER.sub(" ", text))
        if len(word) > (1 if HAN.match(word) else 2)
        and word not in STOP_WORDS
        and stem(word) not in _EMPTY
    ]
