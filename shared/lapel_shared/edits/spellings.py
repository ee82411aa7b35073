"""Where a known value stands in a text, however it is spaced, and in figures or in words."""

import re
from collections.abc import Iterator

from lapel_shared import language
from lapel_shared.text.placeholders import PLACEHOLDER
from lapel_shared.text.terms import UNSPACED, fold, stem, terms

Span = tuple[int, int]

_WORD = re.compile(rf"{PLACEHOLDER.pattern}|[{UNSPACED}]|[^\W_{UNSPACED}]+")
_NUMBERS, _REPEATS = language.table("words.NUMBERS"), language.table("words.REPEATS")
_SAID_MARKS = frozenset({"dash", "hyphen", "dot", "at", "underscore"})
_WIDEST_GAP = 3
_LONGEST_WORD = 64
_CHANCE_DIGITS = 9  # a shorter number can turn up by chance
_JOINED_BEFORE = re.compile(r"(?:[$€£¥] ?|\d[.,:/-])$")
_JOINED_AFTER = re.compile(r"[.,:/-]\d| ?[%€]")


class Spellings:
    def __init__(self, value: str) -> None:
        self._value = value.strip()
        self._bare = "".join(filter(str.isalnum, fold(value)))

    @property
    def is_ordinary(self) -> bool:
        """Whether it is a word or a number that innocent text has too."""
        bare, value = self._bare, self._value
        if bare.isalpha() and all(word.isalpha() for word in value.split()):
            is_coined = re.search(r"[a-z][A-Z]", value) or len(value.split()) > 2
            return len(bare) < (6 if is_coined else 14)
        return len(bare) < 4 or bool(re.fullmatch(r"(?:19|20)\d\d|\d{1,3}000|\d500", bare))

    @property
    def is_unguessable(self) -> bool:
        """Whether nobody could name it without having been told."""
        mixed = not self._bare.isalpha() and len(self._value.split()) == 1
        return len(self._bare) >= (_CHANCE_DIGITS if self._bare.isdigit() else 8 if mixed else 24)

    def index_terms(self) -> list[set[str]]:
        """A passage that spells it has a term of each set: one for its start, one for its end."""
        bare, own = self._bare, terms(self._value)
        sizes = range(1, min(len(bare), _LONGEST_WORD) + 1)
        first = {bare[:size] for size in sizes}
        last = {bare[-size:] for size in sizes} | ({"hundred"} if bare.endswith("00") else set())
        for word, number in _NUMBERS.items():
            first |= {word} if bare[:1] == str(number)[0] else set()
            last |= {word} if bare.endswith(str(number)) else set()
        return [{*map(stem, first), *own[:1]}, {*map(stem, last), *own[-1:]}] if bare else []

    def spans(self, text: str) -> Iterator[Span]:
        """Whole words only, and never inside a placeholder."""
        words = list(_WORD.finditer(text))
        folded = [fold(word[0]) for word in words]
        done = 0
        for first, word in enumerate(words if self._bare else ()):
            if word.start() >= done and (last := self._last(words, folded, first)) is not None:
                start, done = self._with_marks(text, word.start(), words[last].end())
                yield start, done

    def is_by_chance(self, text: str, span: Span) -> bool:
        """A short number can be a price, a time or a year. Hiding it there would give it away."""
        start, end = span
        if not self._bare.isdigit() or len(self._bare) >= _CHANCE_DIGITS:
            return False
        written = text[start:end]
        return bool(
            (written != self._value and re.search(r"\d[.,:/]\d", written))
            or _JOINED_BEFORE.search(text[max(start - 2, 0) : start])
            or _JOINED_AFTER.match(text, end)
            or language.pattern("secrets.YEAR").search(text[max(start - 12, 0) : end + 1])
        )

    def _last(self, words: list[re.Match[str]], folded: list[str], first: int) -> int | None:
        """The word that ends a spelling which starts at this one."""
        reached = {0}
        for number in range(first, len(words)):
            if number > first and words[number].start() - words[number - 1].end() > _WIDEST_GAP:
                return None
            before = folded[number - 1] if number > first else ""
            reached = {
                at + len(reading)
                for reading in _readings(folded[number], before)
                for at in reached
                if self._bare.startswith(reading, at)
            }
            if not reached or len(self._bare) in reached:
                return number if reached else None
        return None

    def _with_marks(self, text: str, start: int, end: int) -> Span:
        """The "!" that ends a password is part of it."""
        marks = re.fullmatch(r"(\W*).*?(\W*)", self._value, re.DOTALL)
        lead, tail = marks.groups() if marks else ("", "")
        return (
            start - len(lead) * text.endswith(lead, 0, start),
            end + len(tail) * text.startswith(tail, end),
        )


def _readings(word: str, before: str) -> list[str]:
    """What a word may stand for: "forty" is 40, or the 4 of "forty eight"."""
    readings = [word]
    if word in _REPEATS or (before and word in _SAID_MARKS):
        readings.append("")
    if before and word == "hundred":
        readings.append("00")
    if (figure := str(_NUMBERS.get(word, word))).isdigit():
        readings.append(figure * _REPEATS.get(before, 1))
        if _NUMBERS.get(word, 0) >= 20:
            readings.append(figure[0])
    return readings
