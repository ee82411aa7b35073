"""When an offer ends, as its owner types it."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from typing import cast

from lapel_shared.errors import BadInput
from lapel_shared.language.base.span import shift
from lapel_shared.language.en.words import NUMBER_WORDS
from lapel_shared.language.when import Grain, find_spans
from lapel_shared.system.clock import parse_end

_COUNTS = {"a": 1, "an": 1} | {word: n for n, word in enumerate(NUMBER_WORDS, 1)}
_LENGTH = re.compile(
    rf"(?:in )?([0-9]{{1,3}}|{'|'.join(_COUNTS)}) (minute|hour|day|week|month|year)s?"
)


def parse_expiry(text: str | None, now: datetime) -> datetime | None:
    """A day, a week or a month that is named counts in full. None is never."""
    if text is None or text.strip().lower() == "never":
        return None
    if not (expires := _moment(text.strip(), now)):
        raise BadInput(f"'{text}' is not a time. Write it like 2027-03-10 or \"in 7 days\".")
    if expires <= now:
        raise BadInput(f"'{text}' is in the past. Give a time to come.")
    return expires


def _moment(text: str, now: datetime) -> datetime | None:
    with suppress(BadInput):
        return parse_end(text, now.tzinfo or UTC)
    # To `find_spans`, "in a month" is all of next month, which could be twice as long.
    if length := _LENGTH.fullmatch(text.lower()):
        return shift(now, _COUNTS.get(length[1]) or int(length[1]), cast(Grain, length[2]))
    spans = find_spans(text, now, prefer="future")
    if len(spans) != 1 or text.replace(spans[0].text, "").strip() not in ("", "in", "on", "at"):
        return None
    return spans[0].start if spans[0].grain in ("minute", "hour") else spans[0].end
