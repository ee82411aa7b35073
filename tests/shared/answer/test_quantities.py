"""Amounts, as they are written and as they are spoken."""

from decimal import Decimal

import pytest

from lapel_shared.language.en import quantities as english
from lapel_shared.language.zh import quantities as chinese


def amounts(language, text):
    return [(each.value, each.unit) for each in language.find(text)]


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("$45", "45", "$"),
        ("€1,250.75", "1250.75", "€"),
        ("12,50 €", "12.5", "€"),
        ("£2k", "2000", "£"),
        ("a hundred and eighty nine dollars", "189", "$"),
        ("one hundred eighty-nine dollars", "189", "$"),
        ("a thousand and fifty euros", "1050", "€"),
        ("two thousand three hundred euros", "2300", "€"),
        ("fifteen hundred bucks", "1500", "$"),
        ("three twenty five dollars", "325", "$"),
        ("twelve dollars and fifty cents", "12.5", "$"),
        ("four pounds twenty", "4.2", "£"),
        ("forty quid", "40", "£"),
        ("a tenner", "10", "£"),
        ("two and a half grand", "2500", ""),
        ("forty five minutes", "45", "minute"),
        ("a 20-minute nap", "20", "minute"),
        ("half an hour", "30", "minute"),
        ("a quarter of an hour", "15", "minute"),
        ("an hour and a half", "1.5", "hour"),
        ("two and a half hours", "2.5", "hour"),
        ("an hour and ten minutes", "70", "minute"),
        ("1h30", "90", "minute"),
        ("three nights", "3", "day"),
        ("ran 5k", "5", "kilometre"),
        ("six point two miles", "6.2", "mile"),
        ("half a mile", "0.5", "mile"),
        ("eight hundred metres", "800", "metre"),
        ("two pounds of flour", "2", "lb"),
        ("seventy two kilos", "72", "kg"),
        ("a dozen eggs", "12", "eggs"),
        ("twenty six pages", "26", "pages"),
    ],
)
def test_an_english_amount(text, value, unit):
    assert amounts(english, text) == [(Decimal(value), unit)]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "at 10:30",
        "at 7pm",
        "at seven pm",
        "on the 21st",
        "on march ninth",
        "on 25/12/2025",
        "the A40 was shut",
    ],
)
def test_times_and_names_are_no_amounts(text):
    assert amounts(english, text) == []


def test_each_amount_in_a_note_is_found():
    text = "cycled twelve miles in fifty minutes and spent €8"
    assert amounts(english, text) == [(12, "mile"), (50, "minute"), (8, "€")]


def test_a_price_without_its_unit_keeps_both_readings():
    (price,) = english.find("it was four twenty five")
    assert (price.value, price.otherwise) == (Decimal("4.25"), 425)


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("花了120块", "120", "¥"),
        ("35.5元", "35.5", "¥"),
        ("十五块钱", "15", "¥"),
        ("一百八十九元", "189", "¥"),
        ("一百零五元", "105", "¥"),
        ("两千三百元", "2300", "¥"),
        ("一万两千元", "12000", "¥"),
        ("1.5万元", "15000", "¥"),
        ("四十五分钟", "45", "minute"),
        ("半小时", "0.5", "hour"),
        ("半个小时", "0.5", "hour"),
        ("一个半小时", "1.5", "hour"),
        ("两个星期", "2", "week"),
        ("三个月", "3", "month"),
        ("跑了五公里", "5", "kilometre"),
        ("三本书", "3", "本"),
    ],
)
def test_a_chinese_amount(text, value, unit):
    assert amounts(chinese, text) == [(Decimal(value), unit)]


@pytest.mark.parametrize(
    "text",
    [
        "2026年",
        "第三次",
        "我们一起去了",
    ],
)
def test_years_and_ordinals_are_no_chinese_amounts(text):
    assert amounts(chinese, text) == []


@pytest.mark.parametrize(
    ("language", "text", "value", "unit"),
    [
        (english, "$1.5 million", "1500000", "$"),
        (english, "half a million dollars", "500000", "$"),
        (english, "ninety nine cents", "0.99", "$"),
        (english, "three quarters of an hour", "45", "minute"),
        (english, "half a dozen eggs", "6", "eggs"),
        (english, "two dozen eggs", "24", "eggs"),
        (chinese, "1,200元", "1200", "¥"),
        (chinese, "三块五", "3.5", "¥"),
        (chinese, "两百五块钱", "250", "¥"),
        (chinese, "三点五公里", "3.5", "kilometre"),
    ],
)
def test_fractions_and_multiples(language, text, value, unit):
    assert amounts(language, text) == [(Decimal(value), unit)]


@pytest.mark.parametrize("text", ["第十二次", "我们一块去了"])
def test_no_chinese_amount(text):
    assert amounts(chinese, text) == []
