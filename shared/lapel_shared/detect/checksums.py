"""Numbers that prove what they are: payment cards, IBANs and national ids."""

import re
from collections.abc import Iterator
from importlib import import_module

from lapel_shared import language
from lapel_shared.detect import spoken
from lapel_shared.detect.context import before, describe_nearby
from lapel_shared.detect.finding import Finding
from lapel_shared.language.zh.secrets import RESIDENT_ID

_ANY_DIGITS = re.compile(r"\d\d")
_CARD = re.compile(
    r"(?<![0-9A-Za-z.+-])(?:[2-6]\d{3}(?: {1,2}|[\n-])\d{4}(?:(?: {1,2}|[\n-])\d{4}){2}"
    r"(?: \d{3}\b)?|3\d{3}[ -]\d{6}[ -]\d{4,5}|[2-6]\d{13,18})(?![0-9A-Za-z]|[.-]\d)"
)
_ISSUER = re.compile(
    r"(?:4\d|5[0-8]|2[2-7]|35|6\d)\d{14}|3[47]\d{13}|3[068]\d{12}|(?:4\d|62)\d{17}"
)
_NOT_A_CARD = re.compile(
    rf"(?i)(?:{language.either('secrets.NOT_A_CARD')})(?: number| no| id)?(?: is)?\W*$"
)
_EXPIRY = language.either("secrets.EXPIRY")
_AFTER_CARD = re.compile(
    rf"(?i)[\s,;]{{1,4}}(?:(?:{_EXPIRY})[.: ]{{0,3}}(?:date[: ]{{1,2}})?)?"
    r"((?:0[1-9]|1[0-2]) ?/ ?(?:20)?\d\d)(?![\d/])(?:[ ,]{1,2}(\d{3,4})\b)?"
)
_IBAN = re.compile(r"(?<![A-Za-z0-9])[A-Za-z]{2}\d\d(?: ?[A-Za-z0-9]){11,30}")
_IBAN_NOUNS = re.compile(r"(?i)iban|account")
_SORT_CODE_AND_ACCOUNT = re.compile(r"(?<![\d-])(\d\d-\d\d-\d\d)[ ,/]{1,3}(\d{8})(?!\d)")

# Only formats that are distinctive without a label; the rest are found by theirs.
_NATIONAL_IDS = {
    "cn.ric": (RESIDENT_ID, r"[1-9]\d{5}(?:19|20)\d{9}[\dXx]"),
    "us.ssn": ("social security number", r"\d{3}-\d\d-\d{4}"),
    "br.cpf": ("CPF", r"\d{3}\.\d{3}\.\d{3}-\d\d"),
    "es.dni": ("DNI", r"\d{8}-?[A-Z]"),
    "it.codicefiscale": ("codice fiscale", r"[A-Z]{6}\d\d[A-Z]\d\d[A-Z]\d{3}[A-Z]"),
    "fr.nir": ("numéro de sécurité sociale", r"[12] \d\d \d\d \d[\dAB] \d{3} \d{3} \d\d"),
    "": ("national insurance number", r"[A-CEGHJ-PR-TW-Z]{2}(?: ?\d\d){3} ?[A-D]"),
}
_NATIONAL_ID = re.compile(
    rf"(?<![\w-])(?:{'|'.join(f'({form})' for _, form in _NATIONAL_IDS.values())})(?![\w-])",
    re.ASCII,
)


def find(text: str) -> Iterator[Finding]:
    if _ANY_DIGITS.search(text):
        yield from _ibans(text)
        yield from _national_ids(text)
        yield from _cards(text)
        for pair in _SORT_CODE_AND_ACCOUNT.finditer(text):
            yield Finding(*pair.span(1), "account_number", pair[1], "high", "sort code")
            yield Finding(*pair.span(2), "account_number", pair[2], "high", "account number")
    if " four " in text or " five " in text:
        for said in spoken.DIGITS.finditer(text):
            digits = spoken.to_digits(said[0])
            if not said[0][0].isdigit() and _is_card(digits):
                yield Finding(*said.span(), "card_number", digits, "high", "card number")


def _passes(check: str, number: str) -> bool:
    return bool(import_module(f"stdnum.{check}").is_valid(number))


def _is_card(written: str) -> bool:
    digits = re.sub(r"\D", "", written)
    return _ISSUER.fullmatch(digits) is not None and _passes("luhn", digits)


def _cards(text: str) -> Iterator[Finding]:
    for match in _CARD.finditer(text):
        # Three more digits may be the end of a long number, or the security code.
        number = next((n for n in (match[0], re.sub(r" \d{3}$", "", match[0])) if _is_card(n)), "")
        start, end = match.start(), match.start() + len(number)
        if not number or _NOT_A_CARD.search(before(text, start, 30)):
            continue
        label, owner = describe_nearby(
            text, start, language.pattern("secrets.CARD_NOUNS"), "card number"
        )
        yield Finding(start, end, "card_number", " ".join(number.split()), "high", label, owner)
        if end < match.end():
            yield Finding(end + 1, match.end(), "code", match[0][-3:], "high", "CVV", owner)
        elif after := _AFTER_CARD.match(text, end):
            yield Finding(*after.span(1), "card_expiry", after[1], "high", "card expiry", owner)
            if after[2]:
                yield Finding(*after.span(2), "code", after[2], "high", "CVV", owner)


def _ibans(text: str) -> Iterator[Finding]:
    position = 0
    while match := _IBAN.search(text, position):
        position = match.start() + 4
        if not (
            match[0][:2].isupper()
            or match[0].count(" ") == 0
            or "iban" in before(text, position).lower()
        ):
            continue
        # The match may have run on into the next words, so try each place where it could end.
        for word in reversed(list(re.finditer(r"\S+", match[0]))):
            iban = match[0][: word.end()]
            if len(iban) >= 15 and sum(map(str.isdigit, iban)) >= 8 and _passes("iban", iban):
                position = match.start() + len(iban)
                label, owner = describe_nearby(text, match.start(), _IBAN_NOUNS, "IBAN")
                yield Finding(match.start(), position, "account_number", iban, "high", label, owner)
                break


def _national_ids(text: str) -> Iterator[Finding]:
    for match in _NATIONAL_ID.finditer(text):
        check, (name, _) = list(_NATIONAL_IDS.items())[(match.lastindex or 1) - 1]
        if _NOT_A_CARD.search(before(text, match.start(), 30)):
            continue
        if not check or _passes(check, match[0]):
            label, owner = describe_nearby(
                text, match.start(), language.pattern("secrets.ID_NOUNS"), name
            )
            yield Finding(*match.span(), "id_number", match[0], "high", label, owner)
