import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from lapel_shared.memory import Core, Episodic, Memory, Procedural, Semantic
from lapel_shared.packs.anonymising import Pseudonyms, names_in
from lapel_shared.packs.cleansing import cleanse, items_of
from lapel_shared.packs.contents import Procedure
from lapel_shared.packs.skill_card import skill_card
from lapel_shared.rules.meetings_write_up import draw_up
from tests.support.world import NOON, fact, note

ID = "k3x7abcdqrstuvw2"


def held(body, **fields):
    return Memory(body=body, time=NOON, provenance="imported", **fields)


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (f"Write to [vault:email:{ID}].", "Write to [email]."),
        (f"The password is [vault:password:{ID}]", "The password is [password]"),
        ("Cut short: [vault:pin:k3x7", "Cut short: [secret]"),
        ("Write to mara@example.org.", "Write to [email]."),
        ("Write to mara@exam\u200bple.org.", "Write to [email]."),
        (f"See {ID} for responsibilities", "See [id] for responsibilities"),
        ("Park at geo:38.71,-9.14", "Park at [position]"),
        ("Park at 38.71234, -9.13987 today", "Park at [position] today"),
        ("停在31.23041，121.47370", "停在[position]"),
        ("Park at 38°42'49\"N 9°8'21\"W", "Park at [position]"),
        ("Go to https://maps.app.goo.gl/x1", "Go to [position]"),
        ("Losses were 0.9123, 0.8876 [1]", "Losses were 0.9123, 0.8876 [1]"),
        ("One\r\ntwo\x1b", "One\ntwo"),
    ],
)
def test_cleansing(text, left):
    assert cleanse(text) == left


def test_an_item_keeps_only_the_words():
    body = Episodic(event_type="speech", summary="We should use blue.", actor="Ana", place="Clinic")
    line = held(body, refs=("talk.jsonl",))
    personal = [held(Core(block="human", line="I live in Porto")), fact("I swim", note("I swim"))]
    items = items_of([line, line, *draw_up("Paint", [line], [], "key"), *personal])
    assert [item.type for item in items] == ["episodic", "episodic", "resource"]
    assert items[0].speaker == "Ana"
    assert not [word for word in ("Clinic", "talk", "[1]", line.id) if word in repr(items)]


@given(st.text(st.characters() | st.sampled_from(["\n", "[", ":"])), st.sampled_from([1, 80]))
def test_any_text_is_made_to_fit(text, times):
    text = f"x{text}[vault:" * times
    long = Procedural(entry_type="guide", goal=text, steps=(text, *["Wait"] * 15 * times))
    filed = Semantic(name=text, summary=text, path=(text,) * 12)
    procedure, item = items_of([held(long), held(filed)])
    assert "".join(procedure.steps).count("Wait") >= 15 * times
    assert len(item.path) == 10


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Ask Tobias, then thank TOBIAS.", "Ask Person 1, then thank Person 1."),
        (
            "Mara Lind's draft is in mara_lind/ (Lind)",
            "Person 1's draft is in Person 1/ (Person 1)",
        ),
        ("Dr. Okonkwo met Inês van Dijk. ines left.", "Dr. Person 1 met Person 2. Person 2 left."),
        ("Will Baker will call. Will you?", "Person 1 will call. Will you?"),
        ("Adam said to use the Adam optimizer", "Person 1 said to use the Adam optimizer"),
        ("Calvin wrote it. Thanks, Cal!", "Person 1 wrote it. Thanks, Person 1!"),
        ("Run /home/jdoe/train.py", "Run /home/Person 1/train.py"),
        (
            "我的同事叫赵雅琳，雅琳和王老师在杭州。",
            "我的同事叫Person 1，Person 1和Person 2在杭州。",
        ),
        ("张伟明天来，请找Priya。", "Person 1明天来，请找Person 2。"),
        ("Deploy FedAvg with Docker and Kubernetes in Lisbon on Monday.", None),
        ("Mark the dough. Bake it in May, near Victoria Station.", None),
        ("周末在浙江宁波学习高效的方法。", None),
    ],
)
def test_names_are_found_in_the_text_itself(text, left):
    assert Pseudonyms(names_in(text))(text) == (left or text)


def test_known_names_count_in_any_case_unless_they_are_everyday_words():
    rename = Pseudonyms(["Xq Zubrowka", "Rose", "Project Manager"])
    assert rename("zubrowka gave Rose a rose") == "Person 1 gave Person 2 a rose"
    assert rename("Project Manager: the project") == "Person 3: the project"


def test_a_hidden_name_goes_wherever_it_stands():
    assert Pseudonyms([], ["Rose", " "])("a rose, Rose Street, prose") == (
        "a Person 1, Person 1 Street, prose"
    )


@pytest.mark.parametrize(
    "goal",
    ['Deploy: "it" --- <now> #1', "泡绿茶", "2024", "Très long " * 300, "x" * 99, ""],
    ids=len,
)
def test_a_skill_card_keeps_to_the_specification(goal):
    card = skill_card(Procedure(entry_type="guide", goal=goal, steps=("Boil\nwater", "Pour")))
    before, front, body = card.split("---", 2)
    matter = yaml.safe_load(front)
    assert not before and set(matter) == {"name", "description"}
    assert len(matter["name"]) <= 64 and 0 < len(matter["description"]) <= 1024
    assert all(p.isascii() and p.isalnum() and p == p.lower() for p in matter["name"].split("-"))
    assert body.endswith("1. Boil\n   water\n2. Pour\n")
