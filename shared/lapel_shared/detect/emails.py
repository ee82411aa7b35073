"""Email addresses: typed, dictated, or pulled apart by OCR."""

import re
from collections.abc import Iterator

from lapel_shared import language
from lapel_shared.detect import spoken
from lapel_shared.detect.context import FUNCTION_WORDS, HAN, before, describe_nearby
from lapel_shared.detect.finding import Finding

# A gap in an address is only closed before an ending that is unlikely to start a sentence.
_TLD = (
    "(?:com|org|net|edu|gov|info|biz|io|co|ai|dev|app|uk|de|fr|cn|jp|nl|ch|es|eu|ca|au|nz|se|dk"
    "|fi|pl|pt|br|ru|kr|sg|hk|tw|ie|za|mx|example)"
)
_DOT = language.either("contacts.DOT")
_LETTER = "A-Za-z0-9À-ÖØ-öø-ž"
_PART = rf"[{_LETTER}][{_LETTER}-]{{0,62}}"
_LOCAL = re.compile(
    rf"[{_LETTER}_](?:[{_LETTER}_.%+-]|'(?=[A-Za-z]{{3}})| \. ?| ?\[dot\] ?){{0,63}} ?$"
)
_WHOLE_DOMAIN = re.compile(
    rf" ?(?:{_PART}\.){{1,6}}?{_TLD}(?=www\.|Tel|Fax|Phone|Mob|Web|\d{{3}})"  # run into the next
    rf"| ?(?:{_PART}\.){{1,6}}[A-Za-z]{{2,24}}(?![A-Za-z0-9-])"
    rf"(?: \. ?{_TLD}\b|\. {_TLD}(?=$|\n)|(?<=\.co)\. uk\b)?"
)
_BROKEN_DOMAIN = re.compile(
    rf"\s?(?:[a-z]{{1,9}}[{HAN}]{{1,4}})?{_PART}(?:[. ]{_PART})??"
    rf"(?:(?: ?[.,·。]\s?| ?(?:{_DOT}) ?)"
    rf"(?:{_TLD}|{_TLD.upper()}|c[o0]rn|c0m)(?![A-Za-z0-9])){{1,2}}"
    rf"|{_PART} ?com(?![A-Za-z0-9])"
)
# What OCR runs into the front of an address: its label, or the phone number before it.
_GLUED = re.compile(
    r"E-?(?:[Mm]ail|MAIL)[.-]?(?=[a-z]{2})|E[.-](?=[a-z]{3})|(?:\d{2,5}[.-]){1,4}\d{4}(?=[a-z]{3})"
)
_STRAYED = re.compile(r"(?:^|\n|[Mm]ail:? ?|\bE: ?)([a-z]+\. )$")  # "mara. " before "k@…"
_FILE = re.compile(r"\.(?:png|jpe?g|gif|svg|webp|service|js|ts|py)$")

_JOIN = r"(?: (?:dot|underscore|dash|hyphen|plus) |[._-])"
_SAID_DOMAIN = re.compile(
    rf" at ((?:[a-z0-9]{{1,40}} (?!dot |at )){{0,2}}?[a-z0-9]{{1,40}}"
    rf"(?:{_JOIN}[a-z0-9]{{1,40}}){{0,4}}"
    rf"(?:(?: dot |\.)(?:{_TLD}|me|it|us|in)| dot [a-z]{{2,8}})|g ?mail|hot ?mail)\b",
    re.IGNORECASE,
)
_SAID_LOCAL = re.compile(
    rf"(?<![\w'])(?:[a-z] ){{0,20}}[a-z0-9]+(?:{_JOIN}(?:[a-z] ){{0,20}}[a-z0-9]+){{0,4}}"
    r"(?: (?:\d+|zero|one|two|three|four|five|six|seven|eight|nine|[a-z]{3,5}ty)){0,4}$",
    re.IGNORECASE,
)
_FIRST_NAME = re.compile(r"(?i)mail(?: address)?(?: is|'s)? ([a-z]+) $")
_SIGNS = {"dot": ".", "underscore": "_", "dash": "-", "hyphen": "-", "plus": "+"}
_MAILING = re.compile(r"(?i)mail|reach|contact|write to|send|address|\b(?:it|that)(?:'s| is) $")
_PROVIDER = re.compile(r"(?i)g ?mail|hot ?mail|outlook|yahoo|icloud|proton")
_NOT_A_MAILBOX = re.compile(
    r"(?i)works?|working|look(?:ed|ing)?|online|available|found|site|website|job|account|order"
)


def find(text: str, previous: str = "") -> Iterator[Finding]:
    for sign in language.pattern("contacts.AT").finditer(text):
        if finding := _written(text, *sign.span()):
            yield finding
    for start, end, address in said(text):
        # "Cheap flights at example.com" names a site. An address shows some further sign.
        mailbox, _, host = address.partition("@")
        if (
            re.search("[._+-]", mailbox)
            or _PROVIDER.match(host)
            or _MAILING.search(before(text, start, 40))
            or "mail" in previous
            or (start == 0 and " dot " in text[:end])
        ):
            yield _finding(text, start, end, address)


def said(text: str) -> Iterator[tuple[int, int, str]]:
    """Whatever sounds like an address, with its span."""
    for domain in _SAID_DOMAIN.finditer(text):
        local = _SAID_LOCAL.search(text, max(0, domain.start() - 80), domain.start())
        if not local or local[0].lower() in FUNCTION_WORDS or _NOT_A_MAILBOX.fullmatch(local[0]):
            continue
        if not FUNCTION_WORDS.isdisjoint(domain[1].lower().split(" dot ")[0].split()[:-1]):
            continue
        first_name = _FIRST_NAME.search(text, max(0, local.start() - 50), local.start())
        is_name = first_name and first_name[1].lower() not in FUNCTION_WORDS
        start = first_name.start(1) if first_name and is_name else local.start()
        yield start, domain.end(), f"{_spell(text[start : local.end()])}@{_spell(domain[1])}"


def _written(text: str, at: int, after: int) -> Finding | None:
    domain = _WHOLE_DOMAIN.match(text, after) or _BROKEN_DOMAIN.match(text, after)
    local = domain and _LOCAL.search(text, max(0, at - 64), at)
    if not domain or not local or _FILE.search(domain[0]):
        return None
    if local[0].endswith(" ") and (
        local[0].strip().lower() in FUNCTION_WORDS or not re.search(rf"(?i){_TLD}$", domain[0])
    ):
        return None  # A handle: "follow us @studio.io".
    if local[0] == "git":
        return None
    start = local.start()
    if label := _GLUED.match(text, start, at):
        start = label.end()
    elif first := _STRAYED.search(text, max(0, start - 30), start):
        start = first.start(1)
    host = re.sub(f"{_DOT}|[,·。]", ".", domain[0])
    if "." not in host:
        host = host.removesuffix("com") + ".com"
    host = re.sub(r"\. ?(?:c[o0]rn|c0m)$", ".com", host)
    address = f"{text[start:at].replace('[dot]', '.')}@{host}"
    return _finding(text, start, domain.end(), "".join(address.split()))


def _spell(said: str) -> str:
    said = re.sub(
        r"(?: (?:zero|one|two|three|four|five|six|seven|eight|nine|[a-z]{3,5}ty))+$",
        lambda number: spoken.to_digits(number[0]) or number[0],
        said.lower(),
    )
    return "".join(_SIGNS.get(word, word) for word in said.split())


def _finding(text: str, start: int, end: int, address: str) -> Finding:
    label, owner = describe_nearby(text, start, language.pattern("contacts.EMAIL_NOUNS"), "email")
    return Finding(start, end, "email", address, "medium", label, owner)
