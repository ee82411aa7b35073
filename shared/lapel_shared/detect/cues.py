"""The words that announce a secret, and what shape of value each one promises."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from lapel_shared import language

if TYPE_CHECKING:
    from lapel_shared.memory import Sensitivity

Shape = Literal["password", "phrase", "digits", "code", "token", "number", "reference"]


@dataclass(frozen=True, slots=True)
class Cue:
    name: str  # of its words, in each language's `secrets.CUES`
    kind: str
    sensitivity: "Sensitivity"
    shape: Shape
    loose: bool = False
    """The word has everyday meanings too, so the value must follow closely and look the part."""


# Where two match at one place the earlier wins, so the more specific come first.
_CUES = [
    Cue("recovery_phrase", "recovery_phrase", "high", "phrase"),
    Cue("passphrase", "password", "high", "phrase"),
    Cue("wifi_key", "wifi_password", "high", "password"),
    Cue("pin", "pin", "high", "digits"),
    Cue("password", "password", "high", "password"),
    Cue("passcode", "code", "high", "password"),
    Cue("login", "password", "high", "password", loose=True),
    Cue("cvv", "code", "high", "digits"),
    Cue("account_number", "account_number", "high", "number"),
    Cue("account", "account_number", "high", "number", loose=True),
    Cue("membership_number", "membership_number", "low", "reference"),
    Cue("id_number", "id_number", "high", "number"),
    Cue("card_number", "card_number", "high", "number"),
    Cue("card", "card_number", "high", "number", loose=True),
    Cue("booking_reference", "booking_reference", "low", "reference"),
    Cue("lock_code", "code", "high", "code"),
    Cue("code", "code", "high", "code", loose=True),
    Cue("lock", "code", "high", "code", loose=True),
    Cue("key", "key", "high", "token"),
    Cue("wifi", "wifi_password", "high", "password", loose=True),
]
_PATTERNS = [language.keyed("secrets.CUES")[cue.name] for cue in _CUES]

# Two passes, since a pattern without groups is several times quicker to search with.
_ANY = re.compile(
    rf"(?:(?<![a-z])|(?![a-z]))(?=[^\W\d_])(?:{'|'.join(_PATTERNS)})"
    r"(?:(?![a-z])|(?<![a-z]))"
)
_WHICH = re.compile("|".join(f"({pattern})" for pattern in _PATTERNS))


def find(text: str) -> Iterator[tuple[Cue, int, int]]:
    """Each cue in `text`, with its span."""
    lower = text.replace("İ", "I").lower()  # The one letter whose lower case is longer.
    if not language.pattern("secrets.STEMS", re.NOFLAG).search(lower):
        return
    for match in _ANY.finditer(lower):
        which = _WHICH.fullmatch(lower, *match.span()) or _WHICH.match(lower, match.start())
        if which and which.lastindex:
            yield _CUES[which.lastindex - 1], *match.span()
