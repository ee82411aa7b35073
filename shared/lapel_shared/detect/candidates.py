"""Every span that could be a secret, going by its shape alone."""

import re
from bisect import bisect
from collections.abc import Iterator
from typing import NamedTuple

from lapel_shared import language
from lapel_shared.detect import emails, spoken
from lapel_shared.detect.context import FUNCTION_WORDS, HAN, HIDDEN
from lapel_shared.detect.values import is_ordinary, is_stand_in
from lapel_shared.system.ids import ID_PATTERN

_SECRETS = language.Patterns("secrets")
# A placeholder that was cut short is read as one token, and is no value.
_TOKEN = re.compile(rf"\[vault:\S*|[^\s{HAN}{HIDDEN},;:=()\[\]{{}}<>|\"“”‘`—…]+")
_FIGURES = re.compile(r"(?<![\w$£€¥.:/#*@!-])[#*]?\d+(?:(?:[ -]|(?<!\d{3}), (?!\d{3}))\d+)*[#*]?")
_LETTERED = re.compile(r"(?i)\b[a-z]{2}(?: \d\d){3} [a-z]\b|(?-i:\b[A-Z]{1,3} \d{6,9}\b)")
_QUOTED = re.compile(r"(?<!\w)[\"“‘'`]([^\"“”‘`\n]{4,60}?)[\"”'`](?!\w)")
_WORD = re.compile(r"[^\W_]+(?:['-][^\W_]+)*")
_LONG_WORD = re.compile(r"(?<![\w@./#-])(?:[a-z]{11,40}|[a-z]{4,}(?:-[a-z]{4,}){2,7})(?![\w@/-])")
_MADE_UP = re.compile(r"[A-Za-z].*\d|\d.*[A-Za-z!@$%&]|[a-z]{3}[A-Z][a-z]{2}|\w[!@#$%^&*_+]+\w")
_NAME = re.compile(r"[A-Za-z_'-]+")  # as likely a brand's or a variable's: "PowerPoint"
_NOT_MADE_UP = re.compile(
    r"(?i)\d+(?:[.x/-]\d+)*(?:-?[a-z]{1,3}|(?:-[a-z]+)+|'s|%)|[$£€][\d.]+[km]?(?:[/-].*)?|.*\.[a-z]{2,4}(?:/.*)?"
    r"|//.*|\d{4}-\d\d-\d\dT\d\d|\d\d?[ap]m-.*"
    rf"|(?-i:{ID_PATTERN})"  # a memory's
    r"|.*[a-z_]/[a-z_].*|[@*]*[a-z_]*(?:[.#][a-z_-]+)+"  # a path, or a program's names
    r"|[@*]+[a-z]*_[a-z_]+|(?-i:[A-Z\d]+(?:_[A-Z\d]+)+)"
)
_DATE = re.compile(r"\d\d?-\d\d?-(?:19|20)\d\d|(?:19|20)\d\d-(?:\d\d-\d\d|(?:19|20)?\d\d)")
_LONGEST, _MOST_WORDS, _TOPIC_REACH = 80, 11, 130

PLAIN = ("words", "quoted", "name")
"""Shapes that count only where the talk is of passwords and their like."""


class Candidate(NamedTuple):
    start: int
    end: int
    shape: str
    value: str


def find(text: str, start: int = 0) -> list[Candidate]:
    """Those of `text[start:]`, in order. Where two overlap, the more telling shape is kept."""
    taken = bytearray(len(text))
    kept = []
    topics = [match.start() for match in _SECRETS.TOPIC.finditer(text)]

    def on_topic(each: Candidate) -> bool:
        return bisect(topics, each.start - _TOPIC_REACH) < bisect(topics, each.end + _TOPIC_REACH)

    for shaped in (
        _contacts,
        _spelled,
        _quoted,
        _mixed,
        _dialled,
        _figures,
        _said,
        _words,
        _joined,
    ):
        for each in shaped(text) if topics or shaped is not _words else ():
            free = 1 not in taken[each.start : each.end] and HIDDEN not in each.value
            if each.shape in PLAIN and not on_topic(each):
                continue
            named = _SECRETS.NAMING.search(text, max(0, each.start - 24), each.start)
            if each.start >= start and free and not named and len(each.value) <= _LONGEST:
                taken[each.start : each.end] = b"\1" * (each.end - each.start)
                kept.append(each)
    return sorted(kept)


def _contacts(text: str) -> Iterator[Candidate]:
    for start, end, address in emails.said(text):
        if " dot " in text[start:end]:  # typed, "flights at example.com" names a site
            yield Candidate(start, end, "email", address)
    for spans in language.every("addresses.possible"):
        for start, end in spans(text):
            yield Candidate(start, end, "address", text[start:end])


def _spelled(text: str) -> Iterator[Candidate]:
    for match in spoken.SPELLED.finditer(text):
        value = spoken.to_characters(match[0])
        if len(value) >= 5 and len(re.findall("[A-Za-z]", value)) >= 2:
            yield Candidate(*match.span(), "spelled", value)


def _quoted(text: str) -> Iterator[Candidate]:
    for match in _QUOTED.finditer(text):
        inner = match[1].rstrip(".,")
        if " " in inner and not is_stand_in(inner):
            yield Candidate(match.start(1), match.start(1) + len(inner), "quoted", inner)


def _mixed(text: str) -> Iterator[Candidate]:
    for match in _LETTERED.finditer(text):
        yield Candidate(*match.span(), "mixed", match[0])
    for match in _TOKEN.finditer(text):
        token = match[0].lstrip("'").rstrip(".?'")
        if not 4 <= len(token) <= _LONGEST or token.startswith("["):
            continue
        bare = token.rstrip("!")
        if _MADE_UP.search(bare) and not _NOT_MADE_UP.fullmatch(bare) and not is_stand_in(token):
            start = text.index(token, match.start())
            shape = "name" if _NAME.fullmatch(bare) else "mixed"
            yield Candidate(start, start + len(token), shape, token)


def _dialled(text: str) -> Iterator[Candidate]:
    for match in _SECRETS.DIALLED.finditer(text):
        yield Candidate(*match.span(), "dialled", match[0])


def _figures(text: str) -> Iterator[Candidate]:
    for match in _FIGURES.finditer(text):
        groups = list(re.finditer(r"[^ ,]+", match[0]))
        # "Locker 12 4821" holds two numbers, where "48 21" and "020 7946 0958" are one.
        apart = len(groups) == 2 and sorted(len(each[0]) > 3 for each in groups) == [False, True]
        apart = apart and min(len(each[0]) for each in groups) < 3
        for left, right in [each.span() for each in groups] if apart else [(0, len(match[0]))]:
            start, end, said = match.start() + left, match.start() + right, match[0][left:right]
            runs_on = re.match(r"\w|-\w", text[end : end + 2]) or _SECRETS.MEASURE.match(text, end)
            if sum(map(str.isdigit, said)) >= 3 and not runs_on and not _DATE.fullmatch(said):
                singly = re.fullmatch(r"\d(?:[ ,-]+\d)+", said)
                yield Candidate(start, end, "figures", re.sub(r"\D", "", said) if singly else said)


def _said(text: str) -> Iterator[Candidate]:
    for match in spoken.NUMBER.finditer(text):
        digits = spoken.to_number(match[0])
        if len(digits) >= 3 and not _SECRETS.MEASURE.match(text, match.end()):
            yield Candidate(*match.span(), "said", digits)


def _words(text: str) -> Iterator[Candidate]:
    """Runs of ordinary words."""
    for run in _runs(text):
        while run and len(run) < 3 and is_ordinary(run[-1][0]) and not _is_joined(run[-1][0]):
            run.pop()
        if run and len(run) <= _MOST_WORDS:
            start, end = run[0].start(), run[-1].end()
            value = text[start:end]
            if len(value) >= 3 and value[0].isalpha():
                yield Candidate(start, end, "words", value)


def _joined(text: str) -> Iterator[Candidate]:
    """Words run together, wherever they stand."""
    for match in _LONG_WORD.finditer(text):
        if "-" in match[0] or _is_joined(match[0]):
            yield Candidate(*match.span(), "joined", match[0])


def _is_joined(word: str) -> bool:
    return len(word) > 7 and any(each(word.lower()) for each in language.every("secrets.is_joined"))


def _runs(text: str) -> Iterator[list[re.Match[str]]]:
    run: list[re.Match[str]] = []
    for word in _WORD.finditer(text):
        lower = word[0].lower()
        frames = (
            lower in FUNCTION_WORDS
            or lower in language.words("secrets.FRAMING")
            or re.search(r"'(?:s|t|ll|re|ve|d|m)$|\d\D|\D\d", lower)
        )
        if run and (frames or text[run[-1].end() : word.start()] != " "):
            yield run
            run = []
        if not frames:
            run.append(word)
    yield run
