"""Digits as people say them: "four eight two one", "double oh seven", "幺三八"."""

import re

_ONES = "zero one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = (
    {word: number for number, word in enumerate(f"{_ONES} {_TEENS}".split())}
    | {word: 20 + 10 * index for index, word in enumerate(_TENS.split())}
    | {"oh": 0, "o": 0, "nought": 0}
    | dict(zip("零〇一幺二两三四五六七八九", (0, 0, 1, 1, 2, 2, *range(3, 10)), strict=True))
)
_REPEATS = {"double": 2, "triple": 3, "treble": 3}
_WORD = "|".join(word for word in [*_NUMBERS, *_REPEATS, "hundred"] if word.isascii())
_PIECE = rf"(?:(?<![a-z])(?:{_WORD})(?![a-z'])|[零〇一幺二两三四五六七八九]|[0-9])"

DIGITS = re.compile(rf"{_PIECE}(?:(?:[ -]|, |、| dash )?{_PIECE}){{2,30}}", re.IGNORECASE)
"""Three or more digits, in words, figures or both."""

_PAIR = f"(?:{_TEENS} {_TENS})".replace(" ", "|")
PAIRS = re.compile(rf"{_PAIR} {_PAIR}\b", re.IGNORECASE)
"""Four digits in two words: "nineteen eighty"."""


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
