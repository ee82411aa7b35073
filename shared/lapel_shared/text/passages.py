"""Cutting text into pieces small enough to embed and to quote."""

import re
import textwrap

from lapel_shared.text.terms import UNSPACED

PASSAGE_CHARACTERS = 700
_UNSPACED_WEIGHT = 3  # such a character is a whole token, where a Latin one is a fraction
_UNSPACED = re.compile(f"[{UNSPACED}]")
_TITLES = "".join(
    rf"(?<!\b{title}\.)" for title in ("Dr", "Mr", "Ms", "Mrs", "St", "Prof", "[A-Z]")
)
_SENTENCE_END = re.compile(rf"(?<=[.!?]){_TITLES}(?<!^\d\.)[ \t]+|(?<=[。！？])(?![。！？”])")


def sentences(text: str) -> list[str]:
    pieces = (piece.strip() for line in text.splitlines() for piece in _SENTENCE_END.split(line))
    return [piece for piece in pieces if piece]


def passages(text: str) -> list[str]:
    """Whole lines where they fit, else whole sentences, else whole words."""
    packed: list[str] = []
    room = 0
    for joint, piece in _pieces(text):
        size = _size(piece) + 1
        if size > room or (piece.startswith("#") and room < PASSAGE_CHARACTERS * 0.8):
            packed.append(piece)
            room = PASSAGE_CHARACTERS
        else:
            packed[-1] += joint + piece
        room -= size
    return packed


def shorten(text: str, limit: int) -> str:
    """One line of at most `limit` characters, never cut inside a word or a placeholder."""
    line = " ".join(text.split())
    if len(line) <= limit:
        return line
    cut = re.sub(r"\[[a-z_:2-7]*$", "", line[: limit - 1])
    space = cut.rfind(" ")
    return (cut[:space] if space > limit // 2 else cut).rstrip(" ,;:") + "…"


def _pieces(text: str) -> list[tuple[str, str]]:
    pieces = []
    for line in filter(None, map(str.strip, text.splitlines())):
        parts = [line]
        if _size(line) > PASSAGE_CHARACTERS:
            parts = [part for sentence in sentences(line) for part in _wrap(sentence)]
        pieces += [(" " if n else "\n", part) for n, part in enumerate(parts)]
    return pieces


def _wrap(sentence: str) -> list[str]:
    if _size(sentence) <= PASSAGE_CHARACTERS:
        return [sentence]
    return textwrap.wrap(sentence, PASSAGE_CHARACTERS * len(sentence) // _size(sentence))


def _size(text: str) -> int:
    if text.isascii():
        return len(text)
    return len(text) + (_UNSPACED_WEIGHT - 1) * len(_UNSPACED.findall(text))
