from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from lapel_edge.dialogue.conversation import Conversation
from lapel_edge.dialogue.handlers.market import price_in
from lapel_edge.sharing.market.expiry import parse_expiry
from lapel_shared.errors import BadInput
from lapel_shared.language.intents import Utterance

NOW = datetime(2026, 3, 10, 9, 30, tzinfo=ZoneInfo("Europe/Lisbon"))


def request_in(said):
    priced = ((match["goods"], price_in(match)) for match in Utterance(said).meaning("sell"))
    return next((each for each in priced if each[1] is not None), None)


@pytest.mark.parametrize(
    ("said", "what", "price"),
    [
        ("list last month's workflow for $5", "last month's workflow", 500),
        ("Sell my guide for making bread for five dollars.", "my guide for making bread", 500),
        ("Lapel, could you list my recipes on the market for 5 credits?", "my recipes", 500),
        ("please sell what I know about bees for $1,200.50", "what I know about bees", 120_050),
        ("list the checklist for sale at twenty-five bucks, please", "the checklist", 2500),
        ("sell my notes for a hundred and ten credits", "my notes", 11_000),
        ("sell my notes for a dollar fifty", "my notes", 150),
        ("sell my notes for ninety-nine cents", "my notes", 99),
    ],
)
def test_a_request_to_sell_is_understood(said, what, price):
    assert request_in(said) == (what, price)


@pytest.mark.parametrize(
    "said",
    [
        "list my reminders for tomorrow",
        "list my meetings for 5 May",
        "list the recipes for 5",
        "I sold the bike for $50",
        "I should sell the bike for $50",
        "Did I sell the bike for $50?",
        "remind me to sell the bike for $50",
        "list what I bought for $5",
        "list everything I bought last week for five dollars",
        "list my receipts for $20",
        "list what I can get for $5",
    ],
)
def test_ordinary_sentences_sell_nothing(said):
    assert request_in(said) is None


def test_with_no_cloud_the_wearer_hears_why_nothing_is_listed(device):
    reply = Conversation(device, spoken=True).say("Sell my tea guide for $5.")
    assert reply.answer.startswith("Nothing was listed. No cloud is paired")


@pytest.mark.parametrize(
    ("typed", "expires"),
    [
        ("in 7 days", "2026-03-17 09:30"),
        ("In a month", "2026-04-10 09:30"),
        ("two hours", "2026-03-10 11:30"),
        ("Friday", "2026-03-14 00:00"),
        ("tomorrow at 5pm", "2026-03-11 17:00"),
        ("2026-04-01", "2026-04-02 00:00"),
        ("2026-04-01T08:00", "2026-04-01 08:00"),
    ],
)
def test_an_expiry_is_read(typed, expires):
    assert f"{parse_expiry(typed, NOW):%Y-%m-%d %H:%M}" == expires


@pytest.mark.parametrize("typed", ["", "soon", "yesterday", "2020-01-01", "a bit after Friday"])
def test_an_unclear_or_past_expiry_is_refused(typed):
    with pytest.raises(BadInput):
        parse_expiry(typed, NOW)
