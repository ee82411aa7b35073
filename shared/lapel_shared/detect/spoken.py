"""Digits as people say them: "four eight two one", "double oh seven"."""

import re

from lapel_shared import language

_NUMBERS, _REPEATS = language.table("words.NUMBERS"), language.table("words.REPEATS")
_PIECE = f"(?:{language.either('words.SPOKEN_DIGIT')}|[0-9])"

DIGITS = re.compile(rf"{_PIECE}(?:(?:[ -]|, |、| dash )?{_PIECE}){{2,30}}", re.IGNORECASE)
"""Three or more digits, in words, figures or both."""

_WORD = f"(?:{language.either('words.SPOKEN_DIGIT')})"
_LARGE = language.either("secrets.LARGE_NUMBER")
NUMBER = re.compile(
    rf"{_WORD}(?:(?:[ -]|, | dash )(?:{_LARGE}|{_WORD}|[0-9]\b)){{1,30}}", re.IGNORECASE
)
"""Two or more number words, be they digits or a whole number."""

_CHARACTERS = language.table("secrets.CHARACTERS")
_CASE = language.either("secrets.LETTER_CASE")
_CHARACTER = rf"(?:(?:{_CASE}) )?(?:{'|'.join(_CHARACTERS)}|{_WORD}|[a-z]|\d{{1,4}})(?![\w'])"
SPELLED = re.compile(rf"(?<![\w'.-]){_CHARACTER}(?:(?:[ -]|, ){_CHARACTER}){{3,40}}", re.IGNORECASE)
"""Letters, digits and signs, said one by one."""


def to_number(said: str) -> str:
    if re.search(f"(?i){_LARGE}", said):
        said = language.DEFAULT.get("quantities.in_figures")(said)
    return to_digits(said)


def to_characters(said: str) -> str:
    def written(piece: str) -> str:
        *case, name = piece.lower().split()
        character = _CHARACTERS.get(" ".join([*case, name])) or _CHARACTERS.get(name)
        character = character or str(name if len(name) == 1 else _NUMBERS.get(name, name))
        capital = language.pattern("secrets.CAPITAL").match(piece) or piece.isupper()
        return character.upper() if capital else character

    if NUMBER.fullmatch(said):
        return to_digits(said)
    said = NUMBER.sub(lambda n: n[0] if re.search(r"(?i)\bo\b", n[0]) else to_digits(n[0]), said)
    return "".join(map(written, re.findall(rf"(?i){_CHARACTER}|\d+", said)))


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
