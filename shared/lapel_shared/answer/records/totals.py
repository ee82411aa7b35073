"""The total of a receipt, from its labels and from the arithmetic between its lines."""

import re
from collections import Counter
from itertools import permutations
from typing import NamedTuple

from lapel_shared import language
from lapel_shared.text.placeholders import without_ids
from lapel_shared.text.terms import fold

_DECIMAL = re.compile(
    r"(?<![\d.,:/])(\d{1,3}(?:[.,']\d{3})+|\d{0,6}) ?[.,] ?(\d[\doc]|o[\do])(?![\d%]|[.,/]\d| ?%)"
)
_WHOLE = re.compile(r"(?<![\w.,:/-])(\d{1,3}(?:[., ]\d{3})+|\d{1,7})()(?=\s*(?:\D{0,3})$)")
_AFTER = language.either("records.CURRENCY_AFTER")
_CURRENCY = re.compile(
    rf"[$€£¥₹₩₺฿]|(?<![A-Za-z])(?:RM|USD|EUR|GBP|CHF|SGD|AUD|CAD|Rs|Rp)(?![A-Za-z])|{_AFTER}"
)
_LABELS = language.keyed("records.RECEIPT_LABELS")
_TAXED = f"(?:{_LABELS['sum']}).*(?:{language.either('records.WITH_TAX')})"
_ROLES = _LABELS | {"total": f"{_TAXED}|{_LABELS['total']}"}  # the first match names the line


class Row(NamedTuple):
    text: str
    role: str
    cents: int
    amounts: int  # how many the line holds: a tax table has several


def rows_of(text: str) -> list[Row]:
    lines = without_ids(text).splitlines()
    # Yen, won and rupiah have no decimals.
    pattern = _DECIMAL if any(_DECIMAL.search(fold(line)) for line in lines) else _WHOLE
    rows, label = [], ""
    for line in map(fold, lines):
        amounts = pattern.findall(line)
        if amounts:
            named = line if re.search(r"[^\W\d]{3}|[^\x00-\u2fff]", line) else f"{label} {line}"
            role = next((role for role, cue in _ROLES.items() if re.search(cue, named)), "")
            units, cents = amounts[-1]
            value = int(re.sub(r"\D", "", units) or 0) * 100 + int(re.sub(r"\D", "0", cents) or 0)
            rows.append(Row(named, "total" if role == "sum" else role, value, len(amounts)))
        label = "" if amounts else line
    return rows


def total_of(rows: list[Row]) -> int | None:
    """In cents; None if the lines do not read as a receipt's."""

    def of(*roles: str) -> list[int]:
        return [row.cents for row in rows if row.role in roles and row.amounts == 1]

    totals, tendered, change = of("total"), of("tendered"), of("change")
    if not (totals or tendered or of("subtotal") or (of("card") and len(rows) > 2)):
        return None
    printed = Counter(row.cents for row in rows)
    votes: Counter[int] = Counter({cents: min(count, 3) for cents, count in printed.items()})
    votes.update(dict.fromkeys([row.cents for row in rows if row.role == "total"], 2))
    votes.update(dict.fromkeys(totals, 4))
    votes.update(dict.fromkeys(of("card"), 3))
    votes.update(dict.fromkeys(of("subtotal"), 1))
    # What was handed over, less what came back, is what was paid.
    for paid in {given - back for given in tendered + of("card") for back in change[:1]}:
        votes[paid] += 8 if paid in printed else 3
    if not change:
        votes.update(dict.fromkeys(set(tendered) & set(totals), 3))
    extras = [cents for cents in of("tax", "tip", "rounding") if cents]
    for base in set(of("subtotal") + totals):
        sums = {base + extra for extra in (*extras, sum(extras))} - {base}
        sums |= {base - less for less in of("rounding", "discount") if less}
        votes.update(dict.fromkeys(sums & set(printed) - set(change), 3))
    for first, later in permutations(range(len(totals)), 2):
        if first < later and 0 < abs(totals[first] - totals[later]) < 5:  # rounded to a coin
            votes[totals[later]] += 3
    for cents in set(of("tax", "change", "discount", "tip")) - set(totals):
        votes[cents] -= 4
    return max((cents for cents in votes if cents > 0), key=lambda c: (votes[c], c), default=None)


def spell(cents: int, receipt: str) -> str:
    """An amount, in the receipt's currency if it names one."""
    signs = Counter(_CURRENCY.findall(without_ids(receipt))).most_common(1)
    sign = signs[0][0] if signs else ""
    decimal = cents % 100 or _DECIMAL.search(fold(without_ids(receipt)))
    number = f"{cents / 100:.{2 if decimal else 0}f}"
    if re.fullmatch(_AFTER, sign):
        return number + sign
    return f"{sign} {number}" if sign.isalpha() else sign + number
