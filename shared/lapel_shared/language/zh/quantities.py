"""Chinese amounts, in figures or in characters."""

import re
from collections.abc import Iterator
from decimal import Decimal

from lapel_shared.language.base.questions import LENGTH, MONEY, TIME, Quantity
from lapel_shared.language.zh.words import NUMBERS

NUMBER = r"(?:\d+(?:\.\d+)?[万千]?|[零一二两三四五六七八九十百千万]+|半)"
_UNITS = {
    "块钱": ("¥", MONEY, 1), "块": ("¥", MONEY, 1), "元": ("¥", MONEY, 1),
    "分钟": ("minute", TIME, 1), "小时": ("hour", TIME, 60), "天": ("day", TIME, 1440),
    "星期": ("week", TIME, 10_080), "周": ("week", TIME, 10_080), "年": ("year", TIME, 525_960),
    "个月": ("month", TIME, 43_830), "公里": ("kilometre", LENGTH, 1000),
    "米": ("metre", LENGTH, 1),
}  # fmt: skip
_POWERS = {"十": 10, "百": 100, "千": 1000}
_AMOUNT = re.compile(
    rf"(?<![\d第])(?!\d{{4}}年)({NUMBER})(个半|个(?=小时|星期))?"
    rf"({'|'.join(_UNITS)}|厘米|cm|[岁个只本次位件张口辆人杯斤])"
)


def unit_named(word: str) -> Quantity:
    unit, dimension, size = _UNITS.get(word, (word, "", 1))
    return Quantity(word, Decimal(1), unit, dimension, Decimal(size))


def find(text: str) -> Iterator[Quantity]:
    for match in _AMOUNT.finditer(text):
        one, value = unit_named(match[3]), _value(match[1]) + Decimal("0.5") * (match[2] == "个半")
        yield Quantity(match[0], value, one.unit, one.dimension, one.size)


def _value(written: str) -> Decimal:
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
