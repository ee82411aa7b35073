"""Phone numbers, by their label or by a shape that little else has."""

import re
from collections.abc import Iterator

from lapel_shared import language
from lapel_shared.detect import spoken
from lapel_shared.detect.context import before, describe_nearby, line_around
from lapel_shared.detect.finding import Finding

_CONTACTS = language.Patterns("contacts")
_EXTENDS = language.either("contacts.EXTENSION")
_NUMBER = re.compile(
    r"(?=[+(0-9])(?<![0-9])(?:\(?\+ ?)?\(?[0-9](?:(?: ?[-./)] ?| ?\(| {1,2})?[0-9]){6,24}"
    rf"(?: ?(?:{_EXTENDS}) ?[0-9]{{1,5}})?"
)
_EXTENSION = re.compile(f" ?(?:{_EXTENDS}).*")
_LABELLED = re.compile(
    rf"(?im)(?:{language.either('contacts.PHONE_LABEL')})(?: (?:for|of)(?: [\w']+){{1,3}})?"
    rf"(?:{language.either('contacts.AFTER_LABEL')}|[,\s:.#*|)-])*$"
)
_OTHER_NUMBER = re.compile(
    f"(?i)(?:{language.either('contacts.OTHER_NUMBER')})"
    f"(?:{language.either('contacts.IS')}|[ :.#])*$"
)
_NOT_A_PHONE = re.compile(
    r"(?:\d\d?([-./])\d\d?\1(?:19|20)?\d\d|(?:19|20)\d\d([-./])\d\d?\2\d\d?)(?: .*)?"  # a date
    r"|(?:19|20)\d\d(?:[-/ ]{1,3}(?:19|20)\d\d)+"  # years
    r"|\d\d?\.\d\d ?- ?\d\d?\.\d\d"  # opening hours
    r"|\d{1,3}(?:\.\d{1,3}){3}|\d+\.\d+|(?:.* )?\d+\.\d\d(?: .*)?"  # an IP address, amounts
)
_UNMISTAKABLE = re.compile(
    r"(?:1[-. ])?(?:\([2-9]\d\d\) ?|[2-9]\d\d[-. ])\d{3}[-. ]\d{4}"  # North America
    r"|(?:86[- ]?)?1[3-9]\d[- ]?\d{4}[- ]?\d{4}|[48]00-\d{3}-\d{4}"  # China
    r"|\(0?[1-9]\d{0,3}\) ?\d{3,5}[- ]?\d{3,4}|07\d{3} ?\d{6}"
)
_TRUNK_AND_GROUPS = re.compile(r"\(?0[1-9]\d{0,4}\)?(?:(?: ?[-./] ?| )\d{2,8}){1,4}")
_NAME_ALONE = re.compile(r"[A-Z][a-z]+(?: [A-Z][a-z]+)?(?::| -)? ")
_CONTACT_BLOCK = re.compile(r"(?i)\w ?@ ?[a-z]|www\.|\b(?:tel|fax|mobile|phone)\b")
_KINDS = {
    "fax number": re.compile(r"(?i)fax|\bf\W*$"),
    "mobile number": re.compile(r"(?i)mob|cell|handy|portable|m[oó]vil|\bh/?p\b|\b[mc]\W*$"),
}


def find(text: str, previous: str = "", region: str | None = None) -> Iterator[Finding]:
    asked = _CONTACTS.PHONE_ASKED.search(previous) is not None
    for match in _NUMBER.finditer(text):
        for start, end in _numbers_in(match):
            if _is_phone(text, start, end, asked, region):
                yield _finding(text, start, end, text[start:end])
    if _CONTACTS.SPOKEN_CUE.search(text):
        for match in spoken.DIGITS.finditer(text):
            digits = spoken.to_digits(match[0])
            if 7 <= len(digits) <= 15 and not re.search(r"\d{2}", match[0]):
                lead = before(text, match.start())
                plus = 5 if lead.endswith("plus ") else 0
                if asked or plus or _LABELLED.search(lead):
                    value = "+" + digits if plus else digits
                    yield _finding(text, match.start() - plus, match.end(), value)


def _numbers_in(match: re.Match[str]) -> Iterator[tuple[int, int]]:
    """One run of digits may hold two numbers, or a number and the start of something else."""
    start, run = match.start(), match[0]
    if run.count("(") > run.count(")"):
        if run[0] == "(":
            start, run = start + 1, run[1:]
        else:
            run = run[: run.rindex("(")].rstrip()
    if sum(map(str.isdigit, _EXTENSION.sub("", run))) > 13:
        for gap in re.finditer(r" ?/ ?|  | - | (?=[0(])|(?<=\d{7}) ", run):
            if all(
                sum(map(str.isdigit, side)) >= 7 for side in (run[: gap.start()], run[gap.end() :])
            ):
                yield start, start + gap.start()
                yield start + gap.end(), start + len(run)
                return
    yield start, start + len(run)


def _is_phone(text: str, start: int, end: int, asked: bool, region: str | None) -> bool:
    number = _EXTENSION.sub("", text[start:end])
    count = sum(map(str.isdigit, number))
    if not 7 <= count <= 15 or _CONTACTS.QUANTITY.match(text, end):
        return False
    if "+" in number:
        shortest = 10 if number[1:].isdigit() and not _LABELLED.search(before(text, start)) else 8
        is_sum = re.fullmatch(r"\+ ?\d+\.\d+|.* \d+\.\d\d(?: .*)?", number)
        return count >= shortest and not is_sum
    left, right = line_around(text, start, end)
    lead = before(text, start)
    dotted_pairs = number.count(".") == 4
    if _OTHER_NUMBER.search(lead.rstrip()) or (_NOT_A_PHONE.fullmatch(number) and not dotted_pairs):
        return False
    if _LABELLED.search(lead):
        return True
    if re.search(r"[A-Za-z$€£¥#_=.-]$|\w/$", left) or re.match(r"(?![\w.]+@)[A-Za-z_]|-\w", right):
        return False  # Part of a longer code, a path or a sum.
    if asked or _UNMISTAKABLE.fullmatch(number) or re.match(r"(?i) is (?:my|\w+'s) num", right):
        return True
    if count >= 10 and number.isdigit() and _NAME_ALONE.fullmatch(left) and not right.strip():
        return count < 12 and _is_valid(number, region or "US")
    if _TRUNK_AND_GROUPS.fullmatch(number) and 9 <= count <= 12:
        return True
    if count <= 12 and not re.search(r"\w\w", left + right):
        around = text[max(0, start - 150) : end + 150]
        if _CONTACT_BLOCK.search(around) and _looks_dialled(number, around):
            return True
    return region is not None and not number.isdigit() and _is_valid(number, region)


def _looks_dialled(number: str, around: str) -> bool:
    """Till rolls are full of bare codes, so ungrouped digits count only beside an email."""
    if number.isdigit():
        return re.search(r"\w ?@ ?[A-Za-z]", around) is not None
    return len(re.findall(r"\d+", number)[-1]) > 1


def _is_valid(number: str, region: str) -> bool:
    import phonenumbers

    # Strict grouping keeps out "12 345 678", a quantity that happens to be a possible number.
    strict = phonenumbers.Leniency.EXACT_GROUPING
    return phonenumbers.PhoneNumberMatcher(number, region.upper(), leniency=strict).has_next()


def _finding(text: str, start: int, end: int, value: str) -> Finding:
    left, right = line_around(text, start, end)
    lead = re.split(r"\d", left if left.strip() else before(text, start, 20))[-1]
    if suffix := re.match(r" ?\((\w+)\)", right):
        lead = suffix[1]
    usual = next((name for name, sign in _KINDS.items() if sign.search(lead)), "phone number")
    label, owner = describe_nearby(text, start, _CONTACTS.PHONE_NOUNS, usual)
    return Finding(start, end, "phone", value, "medium", label, owner)
