"""Recognising "list my sourdough workflow for $5". Every utterance passes here."""

import re
from datetime import datetime
from typing import NamedTuple

from lapel_edge.device import Device
from lapel_shared.answer import Answer
from lapel_shared.detect.spoken import to_digits
from lapel_shared.language.en.words import NUMBER_WORDS

_ONES = "|".join(NUMBER_WORDS[:9])
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_BELOW_100 = rf"(?:(?:{_TENS})(?:[ -](?:{_ONES}))?|{'|'.join(NUMBER_WORDS)}|[0-9]{{1,2}})"
_FIGURES = r"(?:[0-9]{1,3}(?:,[0-9]{3})|[0-9]{1,6})(?:\.[0-9]{1,2})?"
_ON_THE_MARKET = r"(?: (?:on|in) the market(?:place)?| for sale)"
_REQUEST = re.compile(
    r"\W*(?:(?:hey |ok |okay )?lapel\W+)?(?:(?:actually|please|can you|could you)\W+)*"
    rf"(?:list|sell) (?P<what>.{{1,500}}?){_ON_THE_MARKET}*,? (?:for|at) "
    rf"(?:\$ ?(?P<dollars>{_FIGURES})"
    rf"|(?:(?P<figures>{_FIGURES})"
    rf"|(?P<hundreds>a|{_ONES}) hundred(?: (?:and )?(?P<more>{_BELOW_100}))?"
    rf"|(?P<words>a|{_BELOW_100})) (?:dollar|buck|credit)s?"
    rf"(?: (?:and )?(?P<cents>{_BELOW_100})(?: cents?)?)?"
    rf"|(?P<only_cents>{_BELOW_100}) cents?){_ON_THE_MARKET}?(?:,? please)?\W*",
    re.IGNORECASE,
)
# "List what I bought for $5" asks for a list.
_ABOUT_SPENDING = re.compile(
    r"\b(?:bought|paid|spent|sold|ordered|got|had|ate|booked|rented|charged|costs?|(?:can|could)"
    r"(?: I| we)? \w+|purchases|receipts|expenses|payments|charges|bills|transactions)"
    r"(?: (?:on|at|in|from|last|this|yesterday|today)\b.*)?$",
    re.IGNORECASE,
)


class Request(NamedTuple):
    what: str
    price: int


def request_in(text: str) -> Request | None:
    found = _REQUEST.fullmatch(" ".join(text.split()))
    if not found or _ABOUT_SPENDING.search(found["what"]):
        return None
    figures = float((found["dollars"] or found["figures"] or "0").replace(",", ""))
    credits = 100 * _number(found["hundreds"]) + _number(found["more"] or found["words"])
    cents = _number(found["cents"] or found["only_cents"])
    return Request(found["what"], round(100 * figures) + 100 * credits + cents)


def answer(device: Device, question: str, now: datetime) -> Answer | None:
    """A question may come from a program or a broker, so it only says where to give the order."""
    if not request_in(question):
        return None
    return Answer(
        "Nothing was listed: a question changes nothing. Say that to the device or in "
        "`lapel chat`, which ask you to confirm, or run `lapel market publish QUERY --price N`.",
        (),
    )


def obey(device: Device, text: str, now: datetime) -> Answer | None:
    """A sale needs a yes, which only a conversation can wait for."""
    return None


def _number(said: str | None) -> int:
    return int(to_digits(said) or 1) if said else 0
