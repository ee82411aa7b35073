"""Secrets that only the words around them give away: passwords, PINs, codes, account numbers."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lapel_shared import language
from lapel_shared.detect import cues, layout, spoken, values
from lapel_shared.detect.context import HIDDEN, before, describe, has_han
from lapel_shared.detect.cues import Cue
from lapel_shared.detect.finding import Finding
from lapel_shared.detect.values import Link, Value

_SECRETS = language.Patterns("secrets")
_REACH = 70
_FILLER = f"(?:{language.either('secrets.FILLER')}){{0,5}}"
_VERB = language.either("secrets.VERB")
_CONNECTOR = re.compile(
    rf"(?:(?P<verb>{_VERB})[ ,.…]{{0,4}}:?|(?P<sign>=>|->|→|:=|[:=|>]|\t| [-—] )(?:\*\*(?=\s))?"
    rf"|(?P<asked>[?？]))\s{{0,12}}{_FILLER}",
    re.IGNORECASE,
)
_ADJACENT = re.compile(r"[ .,，#(-]{0,3}\s{0,12}(?:(?:still|now|really) )?")
_OPENING = re.compile(rf"\s*(?:\w{{1,20}}: )?{_FILLER}", re.IGNORECASE)
_PURPOSE = re.compile(
    r"(?i) (for|to|of|on|at|für(?:s)?|pour|para|per|voor|de|du|del|da|do|от) "
    r"((?:(?:the|my|our|your|his|her|their) )?)((?:[\w'.&@-]{1,30} ?){1,4}?)\s*"
)
_LAST_VALUE = re.compile(rf"(?:{spoken.DIGITS.pattern}|[!-~]+)$", re.IGNORECASE)
_NETWORK = re.compile(
    rf"(?i)(?:{language.either('secrets.NETWORK')})(?:\s*[:=]|{language.either('secrets.IS')})"
    r"\s*\"?([^\n,;/|\"，]{1,32}?)\"?[\s,;/|，.]*(?:(?:and )?(?:the )?(?:wi-?fi )?)$"
)
_SHORT_FORMS = {"pw": "password", "pwd": "password", "pass": "password", "passwd": "password"}
_ACRONYMS = re.compile(r"\b(?:pin|puk|cv[vc]|otp|api|ssn|iban|id|nhs|pnr|2fa)\b")


def find(text: str, previous: str = "") -> Iterator[Finding]:
    found = list(cues.find(text))
    taken_until = 0
    for index, (cue, start, end) in enumerate(found):
        if start < taken_until or _is_everyday(cue, text, start) or _is_compound(text, end):
            continue
        next_cue = found[index + 1][1] if index + 1 < len(found) else len(text)
        hit = _following(cue, text, start, end, next_cue) or _preceding(cue, text, start)
        if hit:
            finding = _finding(cue, text, start, end, *hit)
            for value in _series(cue, text, hit[0]):
                taken_until = value.end
                yield replace(finding, start=value.start, end=value.end, value=value.text)
    if previous and (answer := _answer(text, previous)):
        yield answer
    if found and "\n" in text:
        for at, words, earlier in layout.replies(text):
            if answer := _answer(words, earlier):
                yield replace(answer, start=at + answer.start, end=at + answer.end)


def _series(cue: Cue, text: str, first: Value) -> Iterator[Value]:
    """A value and its like: a list of backup codes, or "from 1111 to 2468"."""
    value: Value | None = first
    while value:
        yield value
        joint = _SECRETS.JOINT.match(text, value.end)
        value = values.read(cue.shape, text, joint.end(), Link.DISTANT) if joint else None
        if value and len(value.text) != len(first.text) and joint and "," in joint[0]:
            return


def _is_everyday(cue: Cue, text: str, start: int) -> bool:
    if cue.kind == "id_number":  # A shop's tax number is printed on every receipt.
        return (
            re.search(r"(?i)(?:gst|vat|sst|terminal|merchant)\W*$", before(text, start, 12))
            is not None
        )
    ambiguous = cue.loose or cue.kind in ("pin", "key")
    compound = cue.kind == "key" and text[start : start + 7].lower() == "product"
    return ambiguous and not compound and bool(_SECRETS.EVERYDAY.search(before(text, start, 16)))


def _is_compound(text: str, end: int) -> bool:
    noun = _SECRETS.COMPOUND.match(text, end)
    return noun is not None and not text.startswith(" to ", noun.end())


def _following(cue: Cue, text: str, start: int, end: int, limit: int) -> tuple[Value, str] | None:
    """The value after a cue, with the words between them."""
    for connector in _CONNECTOR.finditer(text, end, end + _REACH + 40):
        gap = text[end : connector.start()]
        if len(gap) > _REACH or re.search(rf"[\n。{HIDDEN}]|[.!] (?![Ii]t)|\d{{4}}", gap):
            break
        if connector.start() > limit and not _PURPOSE.fullmatch(gap):
            break
        link = _link(cue, connector, gap, before(text, start, 40))
        if link is None:
            continue
        value = values.read(cue.shape, text, connector.end(), link)
        if not value or _is_next_label(text, value):
            continue
        if _suits(cue, value, link, text[value.end : value.end + 12]):
            return value, gap
    at = None if text.startswith(("_", '":', "':"), end) else _ADJACENT.match(text, end)
    if at and (value := values.read(cue.shape, text, at.end(), Link.ADJACENT)):
        after = text[value.end : value.end + 12]
        if _suits(cue, value, Link.ADJACENT, after) and (at[0] or not cue.loose):
            return value, ""
    if (
        at
        and "\n" in at[0]
        and not cue.loose
        and re.search(r"(?:^|\n)[\w -]{0,12}$", before(text, start))
    ):
        # A sign: the label on one line and, alone on the next, a plain word.
        value = values.read(cue.shape, text, at.end(), Link.STATED)
        if value and " " not in value.text:
            return value, ""
    return None


def _link(cue: Cue, connector: re.Match[str], gap: str, lead: str) -> Link | None:
    verb = (connector["verb"] or "").lower()
    if verb in ("from", "to", "as") and not _SECRETS.CHANGED.search(lead + gap):
        return None
    if _SECRETS.NOTHING.fullmatch(gap) or _PURPOSE.fullmatch(gap):
        if connector["asked"]:
            return Link.DISTANT
        return Link.ASSIGNED if re.search("[:=]", connector[0]) else Link.STATED
    # Far from its cue, only "is" and its like still point at the value.
    if cue.loose or cue.shape == "token" or connector["sign"]:
        return None
    return None if _SECRETS.NEW_CLAUSE.search(gap) else Link.DISTANT


def _suits(cue: Cue, value: Value, link: Link, after: str) -> bool:
    """Whether a value is convincing enough to follow a word that has other meanings."""
    if cue.kind == "pin" and link == Link.ADJACENT and re.fullmatch(r"(?:19|20)\d\d", value.text):
        return not re.match(r" (?!and|for|but)[a-z]", after)  # "a pin, 2019 edition"
    if not cue.loose:
        return True
    if cue.kind == "wifi_password":  # "wifi: CafeLuna" names a network.
        return False
    if cue.shape == "password":
        is_address = re.search(r"@\w+\.", value.text) or after.startswith(" / ")
        return values.looks_made_up(value.text) and link >= Link.STATED and not is_address
    if cue.shape == "number":
        return len(value.text) >= 8
    if re.fullmatch(r"[A-Za-z]{3,}\d", value.text) or re.match(r"(?i) ?(?:tomorrow|today)", after):
        return False
    if link >= Link.STATED:
        return len(value.text) >= 4 or cue.name == "code"
    runs_on = re.match(r" (?!to|for|and|at)[a-z]", after)  # "see code 1234 in the manual"
    return bool(re.fullmatch(r"\d{4,}|\d\d-\d\d-\d\d", value.text)) and not runs_on


def _is_next_label(text: str, value: Value) -> bool:
    """An empty field, followed by another: "Password:\\nUsername: mara"."""
    return "\n" in before(text, value.start, 3) and text.startswith(":", value.end)


def _preceding(cue: Cue, text: str, start: int) -> tuple[Value, str] | None:
    """The value before its cue: "4821 is my PIN"."""
    if cue.loose and cue.shape != "code":
        return None
    verb = _SECRETS.AFTER_VALUE.search(text, max(0, start - 50), start)
    last = verb and _LAST_VALUE.search(text, max(0, verb.start() - 80), verb.start())
    value = values.read(cue.shape, text, last.start(), Link.DISTANT) if last else None
    return (value, "") if value else None


def _answer(text: str, previous: str) -> Finding | None:
    """The value that opens `text`, where the turn before asked for one or broke off at its cue."""
    opening = _OPENING.match(text)
    for cue, start, end in reversed(list(cues.find(previous))):
        if not opening or _is_everyday(cue, previous, start):
            continue
        if cue.loose and cue.kind == "wifi_password" and len(previous) - end > 2:
            continue
        rest = previous[end:]
        pending = HIDDEN not in rest and "\n" not in rest.strip() and len(rest) < 40
        asked = _SECRETS.ASKED.search(previous)
        link = Link.STATED if pending and asked and not cue.loose else Link.DISTANT
        value = values.read(cue.shape, text, opening.end(), link)
        if not value or (not asked and len(text) - value.end > 12):
            continue
        if " " in value.text and cue.shape == "password" and not opening[0].strip():
            continue  # More likely a remark than a password.
        purpose = re.split(r"[?.,\n]| is\b| again\b", rest)[0]
        finding = _finding(cue, previous, start, end, value, purpose)
        if re.search(r"\d{3}", finding.label):
            finding = replace(finding, label=cue.kind.replace("_", " "))
        return replace(finding, owner="") if finding.owner == "me" else finding
    return None


def _finding(cue: Cue, text: str, start: int, end: int, value: Value, gap: str) -> Finding:
    lead, noun, kind = before(text, start), text[start:end], cue.kind
    if not has_han(noun):
        noun = noun.lower().replace("_", " ").rstrip(".")
        noun = _ACRONYMS.sub(lambda word: word[0].upper(), _SHORT_FORMS.get(noun, noun))
    label, owner = describe(lead, noun)
    if purpose := _PURPOSE.fullmatch(gap):
        word, article, thing = purpose.groups()
        whose = re.match(r"(\w+)'s", thing)
        label += f" {word} {'the ' if article and not whose else ''}{thing.strip()}"
        owner = owner or (whose[1] if whose else "me" if article in ("my ", "our ") else "")
    if kind == "password" and _SECRETS.WIFI.search(re.split(rf"[.。] |{HIDDEN}", lead)[-1] + gap):
        kind = "wifi_password"
        if network := _NETWORK.search(lead):
            label = f"Wi-Fi password for {network[1].strip()}"
        elif not _SECRETS.WIFI.search(label):
            label = "Wi-Fi password"
    label = re.sub(r"(?i)\bwi-? ?fi\b", "Wi-Fi", label)
    return Finding(value.start, value.end, kind, value.text, cue.sensitivity, label, owner)
