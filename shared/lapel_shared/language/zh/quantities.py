"""Chinese amounts, in figures or in characters."""

import re
from collections.abc import Iterator
from decimal import Decimal

from lapel_shared.language.base.questions import LENGTH, MONEY, TIME, Quantity
from lapel_shared.language.zh.words import NUMBERS

_DIGIT = "[零一二两三四五六七八九]"
NUMBER = rf"(?:\d+(?:,\d{{3}})*(?:\.\d+)?[万千]?|(?:{_DIGIT}|[十百千万])+(?:点{_DIGIT}+)?|半)"
_UNITS = {
    "块钱": ("¥", MONEY, 1), "块": ("¥", MONEY, 1), "元": ("¥", MONEY, 1),
    "分钟": ("minute", TIME, 1), "小时": ("hour", TIME, 60), "天": ("day", TIME, 1440),
    "星期": ("week", TIME, 10_080), "周": ("week", TIME, 10_080), "年": ("year", TIME, 525_960),
    "个月": ("month", TIME, 43_830), "公里": ("kilometre", LENGTH, 1000),
    "米": ("metre", LENGTH, 1),
}  # fmt: skip
_POWERS = {"十": 10, "百": 100, "千": 1000}
_AMOUNT = re.compile(
    rf"(?<![\d第十百])(?!\d{{4}}年|一块[去儿吃玩走来])({NUMBER})(个半|个(?=小时|星期|周))?"
    rf"({'|'.join(_UNITS)}|厘米|cm|[岁个只本次位件张口辆人杯斤])"
    rf"((?<=块){_DIGIT}(?![十百个只本次]))?"
)


def unit_named(word: str) -> Quantity:
    unit, dimension, size = _UNITS.get(word, (word, "", 1))
    return Quantity(word, Decimal(1), unit, dimension, Decimal(size))


def find(text: str) -> Iterator[Quantity]:
    for match in _AMOUNT.finditer(text):
        one, value = unit_named(match[3]), _value(match[1]) + Decimal("0.5") * (match[2] == "个半")
        value += Decimal(NUMBERS[match[4]]) / 10 if match[4] else 0
        yield Quantity(match[0], value, one.unit, one.dimension, one.size)


def _value(written: str) -> Decimal:
    whole, point, places = written.replace(",", "").partition("点")
    if point:
        return _value(whole) + Decimal("." + "".join(str(NUMBERS[each]) for each in places))
    # 两百五 is 250: a last digit stands one place below the power before it.
    lower = {"百": "十", "千": "百", "万": "千"}
    written = re.sub(f"([百千万])(?!零){_DIGIT}$", lambda m: m[0] + lower[m[1]], whole)
    myriads, mark, rest = written.rpartition("万")
    if mark:
        return 10_000 * _value(myriads or "一") + (_value(rest) if rest else 0)
    if written == "半":
        return Decimal("0.5")
    total = Decimal(0)
    for digits, power in re.findall(r"([\d.]+|[^十百千零]?)([十百千]?)", written):
        if digits or power:
            total += Decimal(NUMBERS.get(digits, digits or 1)) * _POWERS.get(power, 1)
    return total
