"""What is said of a thing: where it is, when, what it is, and that this has changed."""

import re
from typing import NamedTuple

from lapel_shared.language.en import words

_AT = r"(?:in|on|at|under|behind|inside|next to|beside|above|into|onto)"
_WORD = (
    rf"(?!(?i:{'|'.join(sorted(words.STOP_WORDS | words.PREPOSITIONS))}"
    r"|\w+(?:body|thing|one(?<!phone))|today|tomorrow|tonight|back|along|still|gone|went)\b)[\w-]+"
)
_THING = (
    r"(?:(?P<owner>[Mm]y|[Oo]ur|[Tt]he|(?:(?:Dr|Mr|Mrs|Ms)\.? )?[A-ZÀ-Þ]\w+'s) )?"
    rf"(?:new |current )?(?P<what>{_WORD}(?: {_WORD}){{0,3}}?"
    rf"(?: (?:for|at|to|of) (?:the |my |\w+'s )?{_WORD})??)"
)
_SOMEBODY = r"(?:I (?:have |am |just )*|(?:[Tt]he )?\w+ (?:has |have )?)"
_NUMBER = "|".join(sorted(set(words.NUMBERS) - {"o", "oh", "one"}))
_DAYS = r"(?:on )?(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)days\b"
A_DATE = re.compile(
    rf"\b(?:{'|'.join(words.MONTHS)}|\w+days?|tomorrow|tonight|morning|afternoon|evening|weekend"
    r"|late|early|away|(?:Mon|Tues?|Weds?|Thurs?|Fri|Sat|Sun)|\d+(?:st|nd|rd|th|[ap]m)|\d:\d\d|o'clock)\b"
)
_PLACE = re.compile(
    rf"(?:(?:parked|kept|stored|hidden|all) )?{_AT} (?:the|my|our|[A-Z]\w+)\b"
    r"(?! (?:way|mood|news|house|phone|blink|moment|end|same|wrong|air|past|works)$)"
)
_VALUE = re.compile(rf"with [A-Z]|(?:called|named) \w|(?:an? )?(?:[$€£]?\d|(?:{_NUMBER})\b)|[A-Z]")

_STATED = re.compile(
    rf"{_THING} (?:(?:is|are|(?:now )?(?:lives|stays)) (?:now )?|\w+s (?={_DAYS}))(?P<value>.+)"
)
_KEPT = re.compile(
    r"I (?:have |just )*(?:put|left(?! the )|hid|hidden|hung|stored|parked|keep) "
    rf"{_THING} (?P<value>{_AT} .+)"
)
_CHANGE = r"(?P<verb>mov|switch|chang|transferr|rais|lower|pass(?=ed .* (?:on|along) to))(?:ed|ing)"
_CHANGED = (
    re.compile(rf"{_SOMEBODY}{_CHANGE} {_THING} (?:on |along |from .+ )?(?:in)?to (?P<value>.+)"),
    re.compile(
        rf"{_THING} (?:has |have |is |are )?(?:{_CHANGE}|(?:gone|went) (?:up|down)) "
        r"(?:from .+ )?to (?P<value>.+)"
    ),
    re.compile(
        rf"I (?:am |have )?{_CHANGE} to (?P<value>.+?) for (?:all )?(?=my |our ){_THING}\b.*"
    ),
)
_LENT = (
    re.compile(rf"I (?:have )?(?:lent|loaned|borrowed) {_THING} (?:to|from) \w.*"),
    re.compile(rf"I (?:have )?(?:lent|loaned) [A-Z]\w+ (?=the |my |our ){_THING}"),
)
_AFTER = r"(?:,.*| (?:to|for|on|at|from|last|this|today|yesterday)\b.*)?"
_GONE = re.compile(
    r"(?:I|[Ww]e) (?:have |just |finally )*(?:sold|gave away|got rid of|threw (?:out|away)|scrapped"
    rf"|traded in|no longer (?:have|own)) (?!out\b){_THING}{_AFTER}"
)
_BACK = (
    re.compile(
        rf"{_SOMEBODY}(?:(?:gave|given|brought|got) back|returned) (?=the |my |our |\w+'s )"
        rf"{_THING}{_AFTER}"
    ),
    re.compile(rf"{_SOMEBODY}(?:gave|given|brought|got|picked) {_THING} back(?: up)?{_AFTER}"),
)


class Told(NamedTuple):
    owner: str  # "my", "the", "Ana's" or nothing
    what: str
    aspect: str  # "place", "time", or nothing for what it is
    changed: bool = False
    gone: bool = False


def read_thing(clause: str) -> Told | None:
    if "[vault:" in clause:  # the vault knows which secret is whose, and which is newest
        return None
    if match := _GONE.fullmatch(clause):
        return _told(match, "", changed=True, gone=True)
    for pattern in (*_LENT, *_BACK):
        if match := pattern.fullmatch(clause):
            return _told(match, "place", changed=True)
    for pattern in _CHANGED:
        if match := pattern.fullmatch(clause):
            value, is_moved = match["value"], match["verb"] in ("mov", "pass")
            if re.match(_DAYS, value):
                return _told(match, "time", changed=True)
            if is_moved and not _PLACE.match(f"in {value if match['owner'] else value.lower()}"):
                return None
            is_dated = A_DATE.search(" ".join(value.split()[:3]))
            return None if is_dated else _told(match, "place" * is_moved, changed=True)
    kept = _KEPT.fullmatch(clause)
    if not (match := kept or _STATED.fullmatch(clause)) or (kept and not match["owner"]):
        return None
    value, changed = match["value"], bool(re.search(r"\bnow\b", clause))
    if re.match(_DAYS, value):
        return _told(match, "time", changed=changed)
    if A_DATE.search(" ".join(value.split()[:5])):  # an appointment is a plan, and soon past
        return None
    if _PLACE.match(value):
        return _told(match, "place", changed=changed)
    return _told(match, "", changed=changed) if _VALUE.match(value) else None


def _told(match: re.Match[str], aspect: str, *, changed: bool, gone: bool = False) -> Told:
    return Told(match["owner"] or "", match["what"], aspect, changed, gone)
