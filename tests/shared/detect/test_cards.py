import pytest

from lapel_shared.detect.cards import Card, read_card

CARDS = [
    ("Northwind Studio|Mara Kim|Senior Designer|mara@northwind.example|T 020 7946 0958",
     Card("Mara Kim", "Senior Designer", "Northwind Studio")),
    ("BLUE HERON|JONAS WEBER|jweber@blueheron.com", Card("Jonas Weber", "", "BLUE HERON")),
    ("Ana Ruiz, CEO|Solara Inc.|12 Elm Street|Austin, TX 78701|(415) 555-0132",
     Card("Ana Ruiz", "CEO", "Solara Inc.")),
    ("PriyaNair|Head of Sales|Orbit|Email|p.nair@orbit.io",
     Card("Priya Nair", "Head of Sales", "Orbit")),
    ("Dr. Lena van der Berg, PhD|Professor of Physics|Delft University|lena@example.nl",
     Card("Dr. Lena van der Berg", "Professor of Physics", "Delft University")),
    ("Tom Baker|Accountant|Hale & Co|tom.baker@hale.com",
     Card("Tom Baker", "Accountant", "Hale & Co")),
    ("Sam Banks|Barista|Café Luna|hello@cafeluna.com", Card("Sam Banks", "Barista", "Café Luna")),
    ("Mara Kim|Lighting Lead|Total Eclipse Ltd|mk@example.com",
     Card("Mara Kim", "Lighting Lead", "Total Eclipse Ltd")),
    ("Jo Park|Buyer|Lost Coast Coffee|jo@lostcoast.com",
     Card("Jo Park", "Buyer", "Lost Coast Coffee")),
    ("Ivo Marsh|Sommelier|Red Vine|ivo@redvine.com", Card("Ivo Marsh", "Sommelier", "Red Vine")),
    ("深圳星河科技有限公司|王 伟 销售经理|手机：13812345678|邮箱：wangwei@example.cn",
     Card("王伟", "销售经理", "深圳星河科技有限公司")),
]  # fmt: skip

OTHER_MATTER = [
    "Corner Shop Ltd|Tel: 020 7946 0958|Milk 1.20|TOTAL 1.20",
    "Dear Mara Kim,|Please write to help@example.com|Regards",
    "Thank you!|Mara Kim|mara@example.com",
    "Summer Jazz Night|Tickets at the door|jazz@example.com",
    "Mara Kim|Designer",
    "",
]


@pytest.mark.parametrize(("lines", "card"), CARDS)
def test_reads_whose_card_it_is(lines, card):
    assert read_card(lines.split("|")) == card


@pytest.mark.parametrize("lines", OTHER_MATTER)
def test_other_printed_matter_is_not_a_card(lines):
    assert read_card(lines.split("|")) is None


def test_the_larger_line_is_the_name_when_nothing_else_tells():
    lines = ["Fine Woodwork", "Olu Adeyemi", "info@example.com"]
    assert read_card(lines, [12, 30, 10]).name == "Olu Adeyemi"
