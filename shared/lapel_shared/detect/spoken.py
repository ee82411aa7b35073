"""Digits as people say them: "four eight two one", "double oh seven"."""

import re

from lapel_shared import language

_NUMBERS, _REPEATS = language.table("words.NUMBERS"), language.table("words.REPEATS")
_PIECE = f"(?:{language.either('words.SPOKEN_DIGIT')}|[0-9])"

DIGITS = re.compile(rf"{_PIECE}(?:(?:[ -]|, |、| dash )?{_PIECE}){{2,30}}", re.IGNORECASE)
"""Three or more digits, in words, figures or both."""


def to_digits(said: str) -> str:
    digits = ""
    repeat, after_tens = 1, False
    for piece in re.findall(_PIECE, said.lower()):
        if piece in _REPEATS:
            repeat = _REPEATS[piece]
            continue
        figure = "00" if piece == "hundred" else str(_NUMBERS.get(piece, piece))
        if after_tens and figure in "123456789":  # "forty eight" is 48, not 408.
            digits = digits[:-1]
        digits += figure * repeat
        repeat, after_tens = 1, _NUMBERS.get(piece, 0) >= 20
    return digits
