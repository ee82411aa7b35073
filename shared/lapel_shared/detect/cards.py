"""Tells a business card from other printed matter, and reads whose it is."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from lapel_shared.detect.context import FUNCTION_WORDS, HAN, has_han
from lapel_shared.detect.scan import find_secrets

_MOST_LINES = 20
_OTHER_MATTER = re.compile(
    r"(?im)\b(?:sub-?total|total\b\W*(?:\d|$)|receipt|invoice|cashier|qty|dear|sincerely|regards"
    r"|tickets?|admission|rsvp|agenda|questions\?|thank you|for (?:sale|rent)|reward|last seen)"
    r"|^(?:subject|from|to):|合计|小计|发票|收银|尊敬的|谢谢|门票"
)
_TITLE = re.compile(
    r"(?i)\b(?:c[etfoim]o|[se]?vp|president|(?:co-?)?founder|director|manager|head|chief|lead"
    r"|officer|engineer|developer|designer|architect|consultant|analyst|partner|associate|owner"
    r"|professor|lecturer|researcher|fellow|attorney|lawyer|solicitor|barrister|counsel|accountant"
    r"|agent|broker|advis[eo]r|executive|representative|coordinator|assistant|editor|producer|chef"
    r"|\w+(?:ologist|grapher|ician|apist)|(?:scient|special|dent|art|styl|flor|strateg|journal)ist"
    r"|surgeon|nurse|teacher|coach|trainer|plumber|realtor|principal|chair\w*|secretary|recruiter"
    r"|supervisor|administrator|planner|writer|illustrator|curator|buyer|roaster|barista|baker"
    r"|geschäftsführer\w*|leiter\w*|direct(?:eur|rice|ora)|gerente|ingénieur\w?|responsable)\b"
    r"|经理|总监|总裁|董事|主任|主管|[程计律医]师|教授|顾问|创始人|合伙人|专员|助理|研究员|代表|[部院处科]长"
)
_COMPANY = re.compile(
    r"(?i)\b(?:inc|ltd|limited|ll[cp]|plc|gmbh|ag|s\.a|sarl|srl|b\.?v|pty|bhd|corp\w*|co|company"
    r"|group|holdings|partners|associates|studios?|labs?|technologies|solutions|systems|consulting"
    r"|university|institute|college|hospital|clinic|bank|agency|foundation|industries|services"
    r"|ventures|capital|media|logistics|robotics|architects|roasters|caf[eé]|bakery|sons)\b"
    r"|公司|集团|大学|学院|研究[院所]|医院|银行|事务所|工作室|中心|科技"
)
_FREE_MAIL = re.compile(r"gmail|outlook|hotmail|yahoo|icloud|proton\w*|qq|163|126|gmx|aol|me|live")
_NOT_A_FIELD = re.compile(
    r"(?i)www\.|\.(?:com|org|net|io)\b|[@:：]|\d{3}"
    r"|^(?:e-?mail|tel\w*|phone|mob(?:ile)?|cell|fax|office|direct|address|电话|手机|邮箱|传真|地址)?\W*$"
)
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
    if not 2 <= len(lines) <= _MOST_LINES or _OTHER_MATTER.search(text):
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
    signed = [p for p in parts if _is_name(p) and _matches_mailbox(_TITLE.sub("", p), mailbox)]
    titles = [p for p in parts if _TITLE.search(p) and not _is_firm(p, domain)]
    title = next((p for p in titles if p not in signed[:1]), "")
    names = {
        p: _name_score(p, parts, mailbox, domain, title)
        for p in parts
        if _is_name(p) and p != title and (p in signed or not _TITLE.search(p))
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
    if len(pieces) == 1 and (title := _TITLE.search(line)):
        pair = re.fullmatch(
            rf"([{HAN}](?: ?[{HAN}]){{1,2}}?) +(\S{{2}}.*)|(.+?)(?:, | at | @ )(.+)", pieces[0]
        )
        halves = [half for half in pair.groups() if half] if pair else []
        if halves and (title.start() > len(halves[0]) or _COMPANY.search(halves[1])):
            pieces = halves
    pieces = [piece.strip() for piece in pieces]
    return [piece for piece in pieces if len(piece) > 1 and not _NOT_A_FIELD.search(piece)]


def _letters(text: str) -> str:
    return re.sub("[^a-z]", "", unicodedata.normalize("NFKD", text.lower()))


def _is_firm(part: str, domain: str) -> bool:
    return _letters(part) == domain != "" or bool(re.search(r"(?i)\b(?:ltd|inc|llc)\b|公司$", part))


def _is_name(part: str) -> bool:
    if _COMPANY.search(part):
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
    firms = [p for p in order if p != name and (_COMPANY.search(p) or _likeness(p, domain) > 0.6)]
    return under if firms and under not in firms and len(under.split()) <= 4 else ""


def _organisation(rest: list[str], sizes: dict[str, float], domain: str) -> str:
    def score(part: str) -> float:
        return 2 * (_likeness(part, domain) > 0.6) + 1.5 * bool(_COMPANY.search(part)) + sizes[part]

    plausible = [p for p in rest if score(p) > sizes[p] or (p[0].isupper() and sizes[p] > 0.6)]
    return max((p for p in plausible if len(p.split()) <= 7), key=score, default="")
