"""Counts, sums, averages, the most and lists, over every matching note."""

import pytest

from lapel_edge.manage.forgetting import forget
from tests.support.notebook import asked, cited_notes, lead, noted, said

pytestmark = pytest.mark.usefixtures("answer_models")

PRACTICE = [
    "Practised the clarinet for {} minutes.",
    "um practised clarinet for {} minutes today",
    "Did {} minutes of clarinet practice.",
]
# More notes than a search returns: 24 days, and 720 minutes.
CLARINET = [
    (f"05-{day:02} 07", PRACTICE[day % 3].format(20 if day % 2 else 40)) for day in range(1, 25)
]
CLIMBS = [
    ("04-21 19", "Went climbing after work."),
    ("05-05 19", "Went climbing with Ingrid."),
    ("05-12 19", "so i went climbing tonight arms are dead"),
    ("05-19 19", "Went climbing on my own."),
]
NO_CLIMBS = [
    ("05-08 12", "I'm going to go climbing on Sunday."),
    ("05-10 19", "Didn't go climbing, my wrist hurt."),
    ("05-15 12", "Tomas went climbing in the Alps."),
]
VET = [
    ("05-04 16", "paid the vet a hundred and eighty nine dollars for the x ray"),
    ("05-13 16", "Paid the vet $45 for the booster."),
    ("05-22 16", "uh paid the vet sixty six dollars for tablets"),
]
NOTES = [
    *CLARINET,
    *CLIMBS,
    *NO_CLIMBS,
    *VET,
    ("05-02 11", "Baked bread this morning."),
    ("05-09 11", "Baked bread for the neighbours."),
    ("05-09 20", "The bread I baked this morning was a bit dense."),
    ("05-16 11", "baked bread again"),
    ("05-06 22", "Took a taxi to the hotel for €30."),
    ("05-07 22", "Paid €12 for a taxi to the harbour."),
    ("05-20 22", "Took a taxi home for £25."),
    ("05-03 17", "Cycled 12 km along the canal."),
    ("05-17 17", "cycled thirty kilometres out to the lighthouse"),
    ("05-26 17", "Cycled 18 km before dinner."),
    ("05-01 13", "Had lunch at Bodega Azul."),
    ("05-06 13", "Had lunch at the Copper Pot."),
    ("05-11 13", "had lunch at bodega azul again"),
    ("05-14 13", "Had lunch at Noodle Barn."),
    ("05-21 13", "Had lunch at Bodega Azul with Ingrid."),
    ("05-03 10", "Planted tomatoes in the garden."),
    ("05-10 10", "planted some basil in the garden"),
    ("05-17 10", "Planted leeks in the garden."),
    ("05-24 10", "I want to plant garlic in the garden in the autumn."),
]
CHINESE = [
    ("05-04 20", "今天去游泳了。"),
    ("05-11 20", "下班后我去游泳了。"),
    ("05-14 20", "今天没去游泳。"),
    ("05-18 20", "我又去游泳了。"),
    ("05-27 20", "我打算明天去游泳。"),
    ("05-06 12", "买书花了八十五元。"),
    ("05-20 12", "今天买书花了120块。"),
    ("05-21 12", "打车花了三十元。"),
    ("05-25 09", "周末和李雷去爬了黄山"),
]


@pytest.fixture(scope="module")
def wearer(tmp_path_factory):
    with noted(tmp_path_factory.mktemp("wearer"), NOTES) as device:
        yield device


@pytest.fixture(scope="module")
def chinese(tmp_path_factory):
    with noted(tmp_path_factory.mktemp("chinese"), CHINESE) as device:
        yield device


@pytest.mark.parametrize(
    ("question", "opening", "counted"),
    [
        ("How many times did I practise the clarinet this month?", "24 times", CLARINET),
        ("How many minutes did I practise the clarinet in total?", "720 minutes", CLARINET),
        ("How many times have I been climbing?", "4 times", CLIMBS),
        ("how many times did i go climbing in may", "3 times", CLIMBS[1:]),
        ("how much did i spend at the vet this month", "$300 ", VET),
    ],
)
def test_a_tally_cites_every_event_and_nothing_else(wearer, question, opening, counted):
    found = asked(wearer, question)
    assert found.text.startswith(opening)
    assert cited_notes(found) == sorted(note for _, note in counted)


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("how many times did i practise clarinet last week", "7 times"),
        ("How many times did I bake bread?", "3 times"),
        ("How many times did Tomas go climbing?", "Once"),
        ("How far did I cycle this month?", "60 kilometres"),
        ("How many hours did I practise the clarinet in May?", "12 hours"),
        ("How long do I practise the clarinet on average?", "30 minutes"),
        ("whats my average vet bill", "$100 "),
        ("What was the longest distance I cycled?", "30 kilometres"),
        ("Where did I have lunch most often?", "Bodega Azul"),
        ("which place did i have lunch at the most", "Bodega Azul"),
    ],
)
def test_the_figure_is_worked_out(wearer, question, opening):
    assert lead(said(wearer, question)).removeprefix("at ").startswith(opening.lower())


def test_a_spoken_number_is_given_whole(wearer):
    reply = lead(said(wearer, "how much was the x ray"))
    assert "189" in reply or "hundred and eighty nine" in reply


def test_currencies_are_not_added_to_each_other(wearer):
    assert said(wearer, "How much did I spend on taxis in total?").startswith("€42 and £25")


@pytest.mark.parametrize(
    ("question", "items", "stranger"),
    [
        ("What have I planted in the garden?", ["tomatoes", "basil", "leeks"], "garlic"),
        ("which places did i have lunch at", ["bodega azul", "copper pot", "noodle barn"], "hotel"),
    ],
)
def test_a_list_holds_each_item_once(wearer, question, items, stranger):
    reply = lead(said(wearer, question))
    assert [reply.count(item) for item in items] == [1] * len(items)
    assert stranger not in reply


@pytest.mark.parametrize(
    "question",
    [
        "How many times did I go skiing?",
        "How much did I spend on petrol in total?",
    ],
)
def test_what_was_never_noted_has_no_tally(wearer, question):
    assert asked(wearer, question) is None


def test_only_the_wearers_own_payments_are_added_and_each_once(tmp_path):
    notes = [
        ("05-04 16", "Paid the plumber $120 for the leak."),
        ("05-05 09", "cant believe i paid the plumber a hundred and twenty dollars yesterday"),
        ("05-14 16", "Paid the plumber $80 for the tap."),
        ("05-16 16", "Ingrid paid the plumber $500 for her boiler."),
        ("05-20 16", "I will pay the plumber $60 next week."),
    ]
    with noted(tmp_path / "wearer", notes) as device:
        assert said(device, "How much did I pay the plumber in total?").startswith("$200 ")


def test_a_forgotten_note_is_not_counted(tmp_path):
    question = "How much have I paid the vet in total?"
    with noted(tmp_path / "wearer", VET) as device:
        before = asked(device, question)
        assert before.text.startswith("$300 ")
        forget(device, [memory for memory in before.sources if "booster" in memory.text])
        after = asked(device, question)
    assert after.text.startswith("$255 ")
    assert cited_notes(after) == [VET[0][1], VET[2][1]]


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("我和李雷去了哪里？", "黄山"),
        ("我这个月游了几次泳？", "3次"),
        ("我买书一共花了多少钱？", "205"),
    ],
)
def test_so_it_is_in_chinese(chinese, question, opening):
    assert opening in lead(said(chinese, question))[:12]


def test_a_quoted_price_was_not_paid(answer_models, tmp_path):
    notes = [
        ("05-02 11", "Paid the vet $120 for the jabs."),
        ("05-09 11", "vet bill eighty dollars"),
        ("05-18 11", "The vet quoted $900 for the dental work."),
    ]
    with noted(tmp_path / "wearer", notes) as device:
        assert said(device, "How much have I paid the vet in total?").startswith("$200 ")


def test_a_months_spending_is_every_days_outgoings(answer_models, tmp_path):
    notes = [
        ("04-30 11", "Bought a lamp for $70."),
        ("05-02 11", "haircut twenty two dollars"),
        ("05-09 11", "Bought boots for $110."),
        ("05-12 11", "Sold my old desk for $60."),
        ("05-18 11", "pulse was 64 this morning"),
    ]
    with noted(tmp_path / "wearer", notes) as device:
        assert said(device, "How much did I spend this month?").startswith("Roughly $132 ")


def test_a_months_spending_in_chinese(tmp_path):
    with noted(tmp_path / "wearer", CHINESE) as device:
        assert "235元" in said(device, "我这个月一共花了多少钱？")


def test_jotted_notes_are_counted_and_mere_mentions_are_not(answer_models, tmp_path):
    notes = [
        ("05-02 13", "Ramen at Kame, $14."),
        ("05-06 13", "kame again, the spicy one $15"),
        ("05-11 13", "Kame w Odile, $29"),
        ("05-15 09", "The stamp card for Kame is in my coat."),
        ("05-20 13", "Queue at Kame was too long, had a sandwich."),
    ]
    with noted(tmp_path / "wearer", notes) as device:
        assert said(device, "How many times have I eaten at Kame?").startswith("3 times")
