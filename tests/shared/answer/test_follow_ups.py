"""Follow-ups, questions of yes or no, and those that need two memories."""

import pytest

from tests.support.notebook import asked, cited_notes, lead, noted, said

pytestmark = pytest.mark.usefixtures("answer_models")

ROLE, HOME = "Odile is my physio.", "Odile lives in Sintra."
NOTES = [
    ("04-06 09", "Ingrid works at the observatory."),
    ("04-07 09", "Tomas works at a brewery."),
    ("04-08 09", "Ingrid drives a green Saab."),
    ("04-09 09", "Tomas is vegetarian."),
    ("04-10 09", ROLE),
    ("04-20 09", HOME),
    ("04-11 09", "my landlord is called bertil"),
    ("04-21 09", "um bertil has a parrot named captain"),
    ("04-14 17", "Mowed the lawn."),
    ("05-05 17", "mowed the lawn again"),
    ("05-19 17", "Mowed the lawn before the storm."),
    ("05-11 12", "I renewed my passport."),
    ("05-12 12", "didnt pay the water bill yet"),
    ("04-15 08", "I take magnesium every evening."),
    ("05-15 08", "I stopped taking magnesium."),
    ("05-26 12", "I'm going to wash the windows on Saturday."),
]
WORK, MOWED = "Where does Ingrid work?", "When did I last mow the lawn?"


@pytest.fixture(scope="module")
def wearer(tmp_path_factory):
    with noted(tmp_path_factory.mktemp("wearer"), NOTES) as device:
        yield device


@pytest.mark.parametrize(
    ("previous", "question", "words"),
    [
        ([MOWED], "And before that?", "5 may 2026"),
        ([MOWED, "and before that"], "and before that", "14 april 2026"),
        (["where does ingrid work"], "what about tomas", "brewery"),
        ([WORK], "What does she drive?", "saab"),
        (["where does ingrid work"], "and what car does she drive", "saab"),
        (["Who is my physio?"], "Where does she live?", "sintra"),
        (["How many times did I mow the lawn in May?"], "And in April?", "once"),
    ],
)
def test_a_follow_up_is_made_whole(wearer, previous, question, words):
    assert words in lead(said(wearer, question, *previous))


@pytest.mark.parametrize(
    ("previous", "question"),
    [
        ([], "Where does she work?"),
        ([MOWED], "Where does he work?"),
    ],
)
def test_a_follow_up_is_never_guessed(wearer, previous, question):
    assert asked(wearer, question, *previous) is None


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("Did I renew my passport?", "Yes"),
        ("is tomas vegetarian", "Yes"),
        ("have i paid the water bill", "No:"),
        ("Do I still take magnesium?", "No:"),
    ],
)
def test_yes_or_no_comes_first(wearer, question, opening):
    assert said(wearer, question).startswith(opening)


def test_a_plan_is_not_a_yes(wearer):
    assert not said(wearer, "Did I wash the windows?").startswith("Yes")


def test_silence_is_neither_yes_nor_no(wearer):
    assert asked(wearer, "Is Ingrid vegetarian?") is None


def test_a_role_leads_to_its_person_and_both_notes_are_cited(wearer):
    found = asked(wearer, "Where does my physio live?")
    assert "sintra" in lead(found.text)
    assert cited_notes(found) == [ROLE, HOME]


def test_so_it_does_in_dictation(wearer):
    assert "captain" in lead(said(wearer, "whats my landlords parrot called"))


def test_what_about_a_capitalised_name(answer_models, wearer):
    assert "brewery" in lead(said(wearer, "What about Tomas?", WORK))
    assert asked(wearer, "What about Odile?", WORK) is None


def test_nothing_comes_before_the_first(answer_models, wearer):
    back = "And before that?"
    assert asked(wearer, back, MOWED, back, back) is None
