"""English amounts, in figures or in words."""

import re
from collections.abc import Iterator
from decimal import Decimal

from lapel_shared.language.base.questions import LENGTH, MONEY, TIME, WEIGHT, Quantity

_CURRENCIES = {
    "$": r"\$|dollars?|bucks?|usd|aud|cad", "£": "£|pounds?|quid|gbp", "€": "€|euros?|eur",
    "¥": "¥|yen|yuan", "₹": "₹|rupees?|rs", "CHF ": "chf|francs?", "RM": "rm|ringgit",
}  # fmt: skip
_MEASURES: dict[str, tuple[str, Decimal | int, str]] = {
    "second": (TIME, 1 / Decimal(60), "sec(?:ond)?s?"),
    "minute": (TIME, 1, "min(?:ute)?s?"),
    "hour": (TIME, 60, "h|h(?:ou)?rs?"),
    "day": (TIME, 1440, "days?|nights?"),
    "week": (TIME, 10_080, "weeks?|wks?"),
    "month": (TIME, 43_830, "months?"),
    "year": (TIME, 525_960, "years?|yrs?"),
    "cm": (LENGTH, Decimal("0.01"), "cm|centimet(?:re|er)s?"),
    "metre": (LENGTH, 1, "m|met(?:re|er)s?"),
    "kilometre": (LENGTH, 1000, "ks?|kms?|kays?|kilomet(?:re|er)s?"),
    "lb": (WEIGHT, Decimal("453.59237"), "lbs?"),
    "kg": (WEIGHT, 1000, "kgs?|kilos?|kilograms?"),
    "mile": (LENGTH, Decimal("1609.344"), "mi|miles?"),
}
_MONEY = "|".join(_CURRENCIES.values())
_AMOUNT = re.compile(
    r"(?<![\w.:/])(?:(?P<sign>[$£€¥₹]|(?:rm|rs|chf|usd|eur|gbp)) ?)?"
    r"(?P<whole>\d{1,3}(?:,\d{3})+|\d+)(?:[.,](?P<part>\d+)|(?P<half> and a half))?"
    r"(?![\d:]|/\d|st\b|nd\b|rd\b|th\b| ?[ap]m\b)"
    r"(?: (?P<pair>[1-9]\d)\b(?![.,:/]\d))?(?P<times> grand| ?k(?= |$))?"
    r"(?:[ -]?(?P<unit>[$£€%]|[a-z]+)(?:(?P<more> and a half)| (?:and )?(?P<rest>\d\d?)"
    r"(?P<of> ?(?:cents?|pence|p|min(?:ute)?s?|m))?\b(?![.,:/]\d))?)?",
    re.I,
)
_IN_FIGURES = (
    (r"\ba (?=\d+\b)(?<=\ba )(?=\d{3})", ""),
    (r"\b3 quarters of an hour\b", "45 minutes"),
    (r"\b(?:a )?quarter of an hour\b", "15 minutes"),
    (r"\b(?:a )?half(?: an)? hour\b", "30 minutes"),
    (r"\bhalf an? (?=mile|kilo|day)", "0.5 "),
    (r"(?<!\d )\ban? (?=(?:hour|mile|grand|dollar|buck|quid)\b)", "1 "),
    (r"\bhalf a dozen\b", "6"),
    (r"\b(a|\d+) dozen\b", lambda m: str(12 * int(m[1] if m[1].isdigit() else 1))),
    (r"(?<!dollars )(?<!dollar )(?<!and )\b(\d\d?) cents\b", lambda m: f"${int(m[1]) / 100:.2f}"),
    (r"(?<=\d )pounds?(?= of\b)", "lb"),
    (r"\ba (fiver|tenner)\b", lambda note: "5 quid" if note[1] == "fiver" else "10 quid"),
    (r"\b(\d+) ?h ?(\d\d?) ?m?\b", r"\1 hours \2 minutes"),
)


def in_figures(text: str) -> str:
    from text_to_num import alpha2digit

    text = re.sub(r"(?i)\bhalf a million\b", "500000", text)
    text = re.sub(r"(?i)(\d+(?:\.\d+)?) million\b", lambda m: f"{Decimal(m[1]) * 10**6:.0f}", text)
    text = alpha2digit(text, "en", threshold=0)
    for spoken, written in _IN_FIGURES:
        text = re.sub(spoken, written, text, flags=re.I)
    return text


def unit_named(word: str) -> Quantity:
    """One of it."""
    for sign, names in _CURRENCIES.items():
        if re.fullmatch(names, word, re.I):
            return Quantity(word, Decimal(1), sign, MONEY)
    for unit, (dimension, size, names) in _MEASURES.items():
        if re.fullmatch(names, word, re.I):
            return Quantity(word, Decimal(1), unit, dimension, Decimal(size))
    return Quantity(word, Decimal(1), word.lower())


def find(text: str) -> Iterator[Quantity]:
    text, at = in_figures(text), 0
    while match := _AMOUNT.search(text, at):
        value = Decimal(f"{match['whole'].replace(',', '')}.{match['part'] or 0}")
        value += Decimal("0.5") * bool(match["half"] or match["more"])
        one, otherwise = unit_named(match["sign"] or match["unit"] or ""), None
        times = (match["times"] or "").strip().lower()
        if times == "k" and one.dimension != MONEY:
            one = unit_named(times)
        elif times:
            value *= 1000
            one = one if one.dimension else Quantity("", value, "", MONEY)
        if pair := match["pair"]:
            value, otherwise = value + Decimal(pair) / 100, value * 100 + int(pair)
            if one.dimension:  # nobody says "three twenty five dollars" for small change
                value, otherwise = otherwise, None
        at = match.end("unit") if match["unit"] and not match["more"] else match.end()
        if match["rest"] and one.dimension == MONEY and not match["sign"]:
            value, at = value + Decimal(match["rest"]) / 100, match.end()
        elif match["rest"] and one.unit == "hour":
            value, one, at = 60 * value + int(match["rest"]), unit_named("minute"), match.end()
        is_its_unit = one.dimension and not match["sign"]
        said = text[match.start() : at if is_its_unit or not match["unit"] else match.start("unit")]
        yield Quantity(said.strip(" -"), value, one.unit, one.dimension, one.size, otherwise)
