from datetime import UTC, datetime, timedelta

import pytest

from lapel_shared.answer import answer_offline
from lapel_shared.answer.records.totals import rows_of, spell, total_of
from lapel_shared.memory import Episodic, Memory

NOW = datetime(2026, 3, 14, 18, tzinfo=UTC)
DINER = "JOE'S DINER\nBurger $12.00\nShake $6.50\nSubtotal 18.50\nTax 1.48\n"
DINER += "Total 19.98\nCash 50.00\nChange 30.02"
GROCER = "GREEN LEAFGR0CER\nApples 2.10\nBread 1.40\nBALANCE DUE £3.50\nVISA £3.50\nVAT 0.00"


@pytest.mark.parametrize(
    ("text", "total"),
    [
        (DINER, "$19.98"),
        (GROCER, "£3.50"),
        (DINER.replace("Total 19.98", "T#t@l 19.98"), "$19.98"),
        (DINER.replace("Total 19.98", "Total"), "$19.98"),
        ("Cafe\nSubtotal 40.00\nTax 3.20\nAmount 43.20\nTip 8.00\nTotal $51.20", "$51.20"),
        ("Markt\nMilch 1,19\nKäse 3,49\nSUMME EUR 4,68\nBar 10,00\nRückgeld 5,32", "EUR 4.68"),
        ("Loja\nSofá 1.249,00\nTOTAL\n1.249,00 €\nIVA 23% 233,55", "€1249.00"),
        ("Bistro\nTotal HT 20,00\nTVA 2,00\nTotal TTC 22,00 €", "€22.00"),
        ("超市\n苹果 12.50\n牛奶 8.00\n合计 20.50元\n现金 50.00\n找零 29.50", "20.50元"),
        ("ストア\n小計 ¥1,000\n消費税 ¥100\n合計 ¥1,100\nお預り ¥2,000\nお釣り ¥900", "¥1100"),
    ],
)
def test_the_total_is_what_was_paid(text, total):
    assert spell(total_of(rows_of(text)), text) == total


def test_a_menu_has_no_total():
    assert total_of(rows_of("Menu\nSoup 4.50\nSalad 6.00\nPie 7.25")) is None


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("How much did I pay at Joe's Diner?", "$19.98"),
        ("how much did i spend at green leaf grocer", "£3.50"),
        ("How much was the shake at Joe's?", "$6.50"),
        ("How much tax did I pay at Joe's Diner?", "$1.48"),
        ("How much did I spend at Joe's Diner altogether?", "$26.98"),
        ("How much did I spend yesterday?", "$19.98"),
        ("How much did I pay at Moe's Diner?", None),
        ("How much did I pay at Zara?", None),
        ("How much do I weigh?", None),
        ("How much?", None),
    ],
)
def test_the_right_receipt_answers(store, question, opening):
    older = "JOE'S DINER\nCoffee $7.00\nTotal 7.00\nVisa 7.00"
    for days, text in [(1, DINER), (3, GROCER), (9, older)]:
        body = Episodic(event_type="sight", summary="", details=text)
        store.apply([Memory(body=body, time=NOW - timedelta(days=days), provenance="seen")])
    store.vectors.catch_up()
    found = answer_offline(store, question, now=NOW)
    assert found.text.startswith(opening) if opening else found is None, found and found.text
