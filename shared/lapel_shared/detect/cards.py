"""Tells a business card from other printed matter, and reads whose it is."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from lapel_shared import language
from lapel_shared.detect.context import FUNCTION_WORDS, HAN, has_han
from lapel_shared.detect.scan import find_secrets

_CONTACTS = language.Patterns("contacts")
_MOST_LINES = 20
_FREE_MAIL = re.compile(r"gmail|outlook|hotmail|yahoo|icloud|proton\w*|qq|163|126|gmx|aol|me|live")
_PARTICLES = frozenset({"van", "von", "der", "den", "de", "da", "di", "del", "la", "bin", "al"})
_DEGREES = re.compile(r",? (?:Ph\.?D|M\.?D|MBA|CPA|Esq|[BM]Sc|DDS|RN|PE)\b.*")


@dataclass(frozen=True, slots=True)
class Card:
    """Whose business card it is. What could not be read is empty."""

    name: str = ""
    title: str = ""
    organisation: str = ""


def read_card(lines: Sequence[str], heights: Sequence[float] | None = None) -> Card | None:
    """Read OCR `lines`, of the given letter `heights`, as a card; None if they are not one."""
    text = "\n".join(lines)
    if not 2 <= len(lines) <= _MOST_LINES or _CONTACTS.NOT_A_CARD.search(text):
        return None
    findings = find_secrets(text)
    if not any(finding.kind in ("email", "phone") for finding in findings):
        return None
    email = next((finding.value for finding in findings if finding.kind == "email"), "")
    mailbox, _, host = email.lower().partition("@")
    if not host or _FREE_MAIL.fullmatch(host.partition(".")[0]):
        site = re.search(r"(?i)www\.([\w.-]+)", text)
        host = site[1].lower() if site else ""
    domain = _letters(max(host.split(".")[:-1], key=len, default=""))

    # Values are taken out first: a card's fields go into captions, which anyone may see.
    for finding in reversed(findings):
        blank = "|@" + "\n@" * text.count("\n", finding.start, finding.end) + "|"
        text = text[: finding.start] + blank + text[finding.end :]
    sizes = heights if heights is not None and len(heights) == len(lines) else [1.0] * len(lines)
    parts: dict[str, float] = {}
    for line, size in zip(text.split("\n"), sizes, strict=False):
        for part in _parts(line):
            parts.setdefault(part, size / (max(sizes) or 1))
    if sum(len(part.split()) > 7 for part in parts) > 1:
        return None  # Prose.

    # Surnames can be trades, and the mailbox tells "Tom Baker" from "Head Baker".
    signed = [
        p
        for p in parts
        if _is_name(p) and _matches_mailbox(_CONTACTS.JOB_TITLE.sub("", p), mailbox)
    ]
    titles = [p for p in parts if _CONTACTS.JOB_TITLE.search(p) and not _is_firm(p, domain)]
    title = next((p for p in titles if p not in signed[:1]), "")
    names = {
        p: _name_score(p, parts, mailbox, domain, title)
        for p in parts
        if _is_name(p) and p != title and (p in signed or not _CONTACTS.JOB_TITLE.search(p))
    }
    name = max(names, key=names.__getitem__, default="")
    if name and names[name] < 0:
        name = ""
    if name and not title:
        title = _line_under(name, parts, domain)
    organisation = _organisation([p for p in parts if p not in (name, title)], parts, domain)
    vouched = bool(name and (title or _matches_mailbox(name, mailbox)))
    if not vouched and not (email and (name or organisation) and len(parts) <= 4):
        return None
    return Card(_tidy(name), title, organisation)


def _parts(line: str) -> list[str]:
    """A line's fields: "Mara Kim | Designer" has two."""
    pieces = re.split(r" ?[|•·] ?| [-–—/] ", _DEGREES.sub("", line))
    if len(pieces) == 1 and (title := _CONTACTS.JOB_TITLE.search(line)):
        pair = re.fullmatch(
            rf"([{HAN}](?: ?[{HAN}]){{1,2}}?) +(\S{{2}}.*)|(.+?)(?:, | at | @ )(.+)", pieces[0]
        )
        halves = [half for half in pair.groups() if half] if pair else []
        if halves and (title.start() > len(halves[0]) or _CONTACTS.COMPANY.search(halves[1])):
            pieces = halves
    pieces = [piece.strip() for piece in pieces]
    return [piece for piece in pieces if len(piece) > 1 and not _CONTACTS.NOT_A_FIELD.search(piece)]


def _letters(text: str) -> str:
    return re.sub("[^a-z]", "", unicodedata.normalize("NFKD", text.lower()))


def _is_firm(part: str, domain: str) -> bool:
    return _letters(part) == domain != "" or bool(_CONTACTS.FIRM.search(part))


def _is_name(part: str) -> bool:
    if _CONTACTS.COMPANY.search(part):
        return False
    if has_han(part):
        return re.fullmatch(rf"(?:[{HAN}] *){{2,4}}(?:[A-Za-z]+ ?){{0,3}}", part) is not None
    words = [word for word in _tidy(part).split() if word not in _PARTICLES]
    return (
        2 <= len(words) <= 4
        and all(word[0].isupper() and re.fullmatch(r"(?:[^\W\d]|[.'’-])+", word) for word in words)
        and not any(word.lower() in FUNCTION_WORDS for word in words[1:-1])
    )


def _tidy(name: str) -> str:
    if has_han(name):
        return re.sub(rf"(?<=[{HAN}]) +(?=[{HAN}])", "", name)
    if name.isupper() or name.islower():
        return name.title()
    return name if " " in name else re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", name)


def _matches_mailbox(name: str, mailbox: str) -> bool:
    words = [letters for word in _tidy(name).split() if (letters := _letters(word))]
    mailbox = _letters(mailbox)
    initials = "".join(word[0] for word in words)
    return any(len(word) > 2 and word in mailbox for word in words) or mailbox == initials != ""


def _likeness(part: str, domain: str) -> float:
    letters = _letters(part)
    if len(letters) < 3 or not domain:
        return 0
    if domain in letters or letters in domain:
        return 1
    return SequenceMatcher(None, letters, domain).ratio()


def _name_score(part: str, parts: dict[str, float], mailbox: str, domain: str, title: str) -> float:
    order = list(parts)
    above_title = bool(title) and order.index(title) - order.index(part) == 1
    return (
        parts[part]
        + 4 * _matches_mailbox(part, mailbox)
        + 2 * above_title
        - 2.5 * (_likeness(part, domain) > 0.7)
    )


def _line_under(name: str, parts: dict[str, float], domain: str) -> str:
    """An unfamiliar job title, known by standing under the name while the firm is elsewhere."""
    order = list(parts)
    under = "".join(order[order.index(name) + 1 :][:1])
    firms = [
        p
        for p in order
        if p != name and (_CONTACTS.COMPANY.search(p) or _likeness(p, domain) > 0.6)
    ]
    return under if firms and under not in firms and len(under.split()) <= 4 else ""


def _organisation(rest: list[str], sizes: dict[str, float], domain: str) -> str:
    def score(part: str) -> float:
        return (
            2 * (_likeness(part, domain) > 0.6)
            + 1.5 * bool(_CONTACTS.COMPANY.search(part))
            + sizes[part]
        )

    plausible = [p for p in rest if score(p) > sizes[p] or (p[0].isupper() and sizes[p] > 0.6)]
    return max((p for p in plausible if len(p.split()) <= 7), key=score, default="")
