"""Reading "remind me at ten tomorrow to call Ana"."""

import re
from datetime import datetime, timedelta
from typing import NamedTuple

from lapel_shared.when import Span, find_spans

_ASKS = re.compile(
    r"(?:^|(?<=[,.，]) ?|\b(?:please|you) )(?:remind me|set a reminder)\b"
    r"(?! (?:wh[aeoiy]|how\b|of\b))|请?提醒我",
    re.IGNORECASE,
)
_ON_ARRIVAL = re.compile(
    r"\b(?:when(?:ever)?|next time|once) I(?:['’]m| am| get| arrive| reach| go)"
    r"(?: back)?(?: (?:at|to|in))?"
    r"(?: the| my)? (?P<place>[^,.]+?)(?=,|\.|$| to | about | that | remind | please )"
    r"|我?(?:到了?|回到?)(?P<han>[^，。]{1,8}?)(?:的时候|时|以?后)",
    re.IGNORECASE,
)
_LINKS = re.compile(
    r"^(?:[\s,，]|(?:to|that|about|for|please)\b)+|(?:[\s,.?!，。]|\b(?:at|on|by|please))+$"
)
_BARE_HOUR = re.compile(r"\bat (1[0-2]|[1-9])(?= to | about | that |\W*$)")
_MORNING_HOUR = 9


class Request(NamedTuple):
    text: str
    due: datetime | None = None
    place: str = ""


def read_request(note: str, now: datetime) -> Request | None:
    """With neither a time nor a place, it is a thing to do that is listed but never announced."""
    if not _ASKS.search(note):
        return None
    rest, place = note, ""
    if arrival := _ON_ARRIVAL.search(rest):
        rest, place = rest.replace(arrival[0], " "), arrival["place"] or arrival["han"]
    spans = [] if place else _spans_of_one_moment(rest, now)
    for span in spans:
        rest = re.sub(rf"(?i)(?:\b(?:at|on|by|for) )?{re.escape(span.text)}", " ", rest, count=1)
    rest = re.sub(r"(?i)^\W*(?:can|could|would) (?=you )", "", rest)
    due = _moment(min(spans, key=lambda span: span.end - span.start), now) if spans else None
    if not (due or place) and (hour := _BARE_HOUR.search(rest)):
        rest, due = rest.replace(hour[0], " "), _next_stroke(int(hour[1]), now)
    text = _LINKS.sub("", " ".join(_ASKS.sub(" ", rest).split()))
    return Request(text[:1].upper() + text[1:] or "Reminder", due, place)


def _spans_of_one_moment(text: str, now: datetime) -> list[Span]:
    """In "tomorrow at nine to book Friday's table", Friday belongs to the errand."""
    spans = [span for span in find_spans(text, now, prefer="future") if span.end > now]
    return [span for span in spans if span.start < spans[0].end and spans[0].start < span.end]


def _next_stroke(hour: int, now: datetime) -> datetime:
    first = now.replace(hour=hour % 12, minute=0, second=0, microsecond=0)
    return next(due for half in range(3) if (due := first + timedelta(hours=12 * half)) > now)


def _moment(span: Span, now: datetime) -> datetime:
    if span.grain in ("minute", "hour"):
        return span.start
    start = span.start.replace(hour=max(span.start.hour, _MORNING_HOUR))
    return max(start, now + timedelta(hours=1))
