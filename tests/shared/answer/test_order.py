"""First and last, how long since, before or after, and what was true before."""

import pytest

from tests.support.notebook import asked, cited_notes, lead, noted, said

pytestmark = pytest.mark.usefixtures("answer_models")

FENCE, SOFA = "Painted the fence.", "sold the old sofa to a student"
NOTES = [
    ("04-07 18", "Went rowing on the river."),
    ("04-28 18", "um went rowing with the club"),
    ("05-14 18", "Went rowing before the rain."),
    ("05-21 18", "Didn't go rowing, the river was too high."),
    ("05-23 18", "Tomas went rowing in Ghent."),
    ("05-27 18", "I'm planning to go rowing on Saturday."),
    ("04-10 22", "Watched the film Casablanca."),
    ("05-01 22", "Watched the film Vertigo."),
    ("05-22 22", "watched the film paddington with the kids"),
    ("05-02 15", FENCE),
    ("05-12 15", SOFA),
    ("05-18 10", "Got a haircut."),
    ("05-20 09", "got the boiler serviced yesterday"),
    ("05-16 09", "Dropped the parcel at the post office."),
    ("05-16 11", "Went to the library."),
    ("05-16 14", "Picked up Nils from football."),
    ("04-02 08", "I use Evernote for my recipes."),
    ("05-06 08", "I switched to Obsidian for my recipes."),
    ("04-03 08", "I live in Utrecht."),
    ("05-09 08", "we moved to haarlem"),
]


@pytest.fixture(scope="module")
def wearer(tmp_path_factory):
    with noted(tmp_path_factory.mktemp("wearer"), NOTES) as device:
        yield device


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("When did I first go rowing?", "7 April 2026"),
        ("when did i last go rowing", "14 May 2026"),
        ("How long since I got a haircut?", "10 days"),
        ("how long has it been since i went rowing", "14 days"),
        ("How many days ago was the boiler serviced?", "9 days"),
        ("How many days between painting the fence and selling the sofa?", "10 days"),
        ("Did I paint the fence before or after I sold the sofa?", "Before"),
        ("did i get the haircut before i sold the sofa", "No."),
    ],
)
def test_time_is_worked_out(wearer, question, opening):
    assert said(wearer, question).startswith(opening)


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        ("What was the first film I watched?", "casablanca", "vertigo"),
        ("whats the last film i watched", "paddington", "vertigo"),
        ("Which film did I watch after Casablanca?", "vertigo", "paddington"),
        ("Which came first, the haircut or painting the fence?", "fence", "haircut"),
        ("Where did I use to live?", "utrecht", "haarlem"),
    ],
)
def test_the_one_in_that_position_is_named(wearer, question, right, wrong):
    reply = lead(said(wearer, question))
    assert right in reply and wrong not in reply


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("What did I do after the library?", "Nils"),
        ("what did i do before i went to the library", "parcel"),
    ],
)
def test_what_came_next_is_the_neighbouring_note(wearer, question, words):
    assert words in said(wearer, question)


def test_a_comparison_cites_both_events(wearer):
    found = asked(wearer, "Did I sell the sofa after I painted the fence?")
    assert found.text.startswith("Yes.")
    assert cited_notes(found) == [FENCE, SOFA]


def test_an_unknown_event_has_no_place_in_time(wearer):
    assert asked(wearer, "Did I paint the fence before or after I sold the piano?") is None


def test_what_was_used_before_a_named_thing(answer_models, wearer):
    assert "Evernote" in said(wearer, "what did i use before obsidian")


@pytest.mark.parametrize(
    "asks", ["How long since I went", "When did I last go", "How often did I go"]
)
def test_sailing_is_not_rowing(answer_models, wearer, asks):
    assert asked(wearer, f"{asks} sailing?") is None


@pytest.mark.parametrize(
    ("notes", "question", "told"),
    [
        (
            ["社区读书会的人数是四十人。", "社区读书会的地点是图书馆。"],
            "社区读书会的人数是什么？",
            "四十",
        ),
        (
            ["Mia's tutor is Mr Okoye.", "mias best friend is now called zara"],
            "Who is Mia's tutor?",
            "Okoye",
        ),
    ],
)
def test_a_later_note_on_another_matter_replaces_nothing(
    answer_models, tmp_path, notes, question, told
):
    with noted(
        tmp_path / "wearer", list(zip(["05-01 09", "05-09 09"], notes, strict=True))
    ) as device:
        assert told in said(device, question)
