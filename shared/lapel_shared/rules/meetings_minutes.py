"""Minutes with no model: the sentences that carry a meeting, settle a thing or promise one."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from lapel_shared import language
from lapel_shared.language.stop_words import STOP_WORDS
from lapel_shared.language.when import find_spans
from lapel_shared.memory import Memory
from lapel_shared.rules.meetings import ActionItem, Minutes, Point, words_in
from lapel_shared.text.passages import shorten
from lapel_shared.text.placeholders import PLACEHOLDER
from lapel_shared.text.prose import HAN, capitalised, sentences
from lapel_shared.text.terms import stem, words

_NOTES = language.Patterns("notes")
_MOST_POINTS, _MOST_LISTED, _MOST_TOPICS = 6, 20, 6
_LONGEST = 280
_MORNING, _EVENING = 9, 17  # the hours at which something promised for a whole day falls due

_EMPTY = {stem(word) for word in language.words("notes.SMALL_TALK")}
_STUTTER = re.compile(r"\b([^\W\d]+(?:[ '][^\W\d]+){0,2})(?: \1\b(?!'))+", re.I)
_PROMISES = [re.compile(promise) for each in language.every("notes.PROMISES") for promise in each]
_NOT_NAMES = STOP_WORDS | {"everyone", "everything", "nobody", "nothing", "please", "one", "let"}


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
        if plain := capitalised(_NOTES.OPENER.sub("", text)):
            yield Sentence(plain, line, frozenset(map(stem, _telling(plain))))


def is_decision(sentence: Sentence) -> bool:
    text = sentence.text
    settled = (
        _NOTES.DECISION.search(text) and not _NOTES.UNSETTLED.search(text) and text[-1] not in "?？"
    )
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
    if _NOTES.UNSETTLED.match(sentence.text):
        return None
    for pattern in _PROMISES:
        if not (match := pattern.search(sentence.text)):
            continue
        parts = match.groupdict()
        task, name = parts.get("task") or parts.get("dated") or "", parts.get("name") or ""
        name = re.sub(r"^(?:Then|Also|Now|Next) ", "", name)
        if name.lower() in _NOT_NAMES or _NOTES.NO_TASK.match(task) or not _telling(task):
            continue
        due = _due(sentence.text, line.time)
        errand = _NOTES.ERRAND.match(task) and not parts.get("dated") and len(sentence.terms) > 1
        if due or errand or parts.get("listed"):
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
    text = " ".join(_NOTES.NOISE.sub(" ", text.replace("’", "'")).split())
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
