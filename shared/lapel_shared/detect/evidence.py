"""What the classifier is told of a candidate: its shape, and its sentence with the span masked."""

import re
from importlib import import_module
from itertools import pairwise
from typing import NamedTuple

from lapel_shared import language
from lapel_shared.detect.candidates import Candidate
from lapel_shared.detect.context import HIDDEN

MASK = "[MASK]"
_END = re.compile(r"(?<=[.!?])\s+|\s*\n\s*")
_PIECE = re.compile(r"[^\W_]+(?:'\w+)?|[^\w\s]")
_REACH, _MOST_WORDS = 240, 18
_SHORT, _BARE = 6, 3  # words, in a sentence that leans on the one before it, or on the next
_CHECKS = ("gb.nhs", "ca.sin", "au.tfn", "in_.aadhaar", "us.rtn", "nl.bsn")


class Evidence(NamedTuple):
    left: str
    right: str
    shape: tuple[str, ...]

    @property
    def masked(self) -> str:
        return f"{self.left}{MASK}{self.right}"

    def words(self) -> list[str]:
        """The words around the span, the nearest with their places."""
        left = ["^", *_PIECE.findall(re.sub(r"\d+", "0", self.left.lower()))]
        right = [*_PIECE.findall(re.sub(r"\d+", "0", self.right.lower())), "$"]
        return [
            *(f"{n}<{' '.join(left[-n:])}" for n in (1, 2)),
            *(f"{n}>{' '.join(right[:n])}" for n in (1, 2)),
            *(f"<{word}" for word in left[-4:]),
            *(f">{word}" for word in right[:4]),
            *left,
            *right,
            *(" ".join(pair) for side in (left[-6:], right[:6]) for pair in pairwise(side)),
        ]


def gather(text: str, candidate: Candidate) -> Evidence:
    *earlier, left = _END.split(text[max(0, candidate.start - _REACH) : candidate.start])
    right, *later = _END.split(text[candidate.end : candidate.end + _REACH])
    own = len(re.findall(r"\w[\w']*", f"{left} {right}"))
    # The question may lie behind a word or two: "What's the code? Hang on. 4821."
    for sentence in reversed(earlier[-3:]):
        if own > _SHORT and not sentence.endswith(("?", ":")):
            break
        left = f"{sentence} {left}"
        if len(sentence.split()) > _BARE or sentence.endswith("?"):
            break
    if later and own <= _BARE:
        right = f"{right} {later[0]}"
    left = " ".join(_tidy(left).split(" ")[-_MOST_WORDS:])
    right = " ".join(_tidy(right).split(" ")[:_MOST_WORDS])
    shape = (candidate.shape, *_traits(candidate, text[candidate.start : candidate.end]))
    if len(re.findall(r"\d+", left + right)) > len(re.findall("[a-z]{2,}", left + right)) + 1:
        shape += ("among figures",)
    return Evidence(left.lstrip(), right.rstrip(), tuple(f"#{each}" for each in shape))


def _tidy(words: str) -> str:
    return re.sub(r"\s+", " ", re.sub(f"{HIDDEN}+", "xxx", words.replace(MASK, "xxx")))


def _traits(candidate: Candidate, written: str) -> list[str]:
    value, shape = candidate.value, candidate.shape
    if shape in ("figures", "said"):
        digits = re.sub(r"\D", "", value)
        singly = len(re.findall(r"\w+", written)) == len(digits)
        signs = {
            "year": not singly and re.fullmatch(r"19[4-9]\d|20[0-3]\d", value),
            "clock": not singly and re.fullmatch(r"(?:[01]?\d|2[0-3])[0-5][05]", value),
            "round": digits.endswith("00"),
            "tens": digits.endswith("0"),
            "zero first": digits.startswith("0"),
            "keypad": re.search(r"[#*]$|^\*", value),
            "singly": singly,
            "checks": 9 <= len(digits) <= 12 and _is_identity_number(digits),
        }
        groups = f"groups {min(len(re.findall(r'[0-9]+', value)), 4)}"
        return [f"digits {min(len(digits), 12)}", groups, *(k for k, v in signs.items() if v)]
    if shape == "mixed":
        outline = re.sub("[A-Z]+", "A", re.sub("[a-z]+", "a", re.sub(r"\d+", "9", value)))
        signs = {
            "symbol": re.search(r"[!@#$%^&*+]", value),
            "wordy": re.search("[a-z]{4}", value),
            "capitals": value.isupper(),
        }
        size = f"length {min(len(value) // 2, 8)}"
        return [size, f"as {outline[:4]}", *(k for k, v in signs.items() if v)]
    if shape == "joined":
        return [f"joined {min(len(value) // 3, 6)}"]
    if shape == "words":
        words = re.split("[ -]", value)
        return [
            f"words {min(len(words), 4)}",
            f"longest {min(max(map(len, words)) // 3, 4)}",
            *(["hyphens"] * (value.count("-") > 1)),
            *(f"first {each}" for each in _word_classes(words[0])),
            *(f"last {each}" for each in _word_classes(words[-1])),
        ]
    return []


def _is_identity_number(digits: str) -> bool:
    return any(import_module(f"stdnum.{check}").is_valid(digits) for check in _CHECKS)


def _word_classes(word: str) -> list[str]:
    return [each for classes in language.every("secrets.word_classes") for each in classes(word)]
