import json
import random
from datetime import timedelta

import pytest

from lapel_edge.dialogue import asking
from lapel_edge.dialogue.conversation import Conversation
from lapel_edge.intake.notes import remember
from lapel_edge.intake.recorder import record
from lapel_edge.life.places import editing, track
from lapel_edge.life.places.known import current_place
from lapel_edge.life.places.naming import name_given
from lapel_edge.life.places.track import Fix, add_track
from lapel_edge.life.upkeep import keep_up
from lapel_edge.manage import forgetting
from lapel_shared.memory import Episodic, Memory
from tests.support.tracks import CAFE, HOME, OFFICE, minute, point, stay
from tests.support.world import all_rows, overhear


def see(device, text, time):
    body = Episodic(event_type="sight", summary=f"Saw “{text}”", details=text)
    return record(device, Memory(body=body, time=time, provenance="seen"), [])


def place_of(device, memory):
    return device.store.get(memory.id).body.place


def test_stays_cluster_through_noise_and_a_walk_makes_no_place(device, lapel):
    chance, fixes = random.Random(1), []
    for day in range(3):
        for step in range(900):  # an hour at home, half an hour's walk, an hour at work
            north = min(max(step - 360, 0) / 180, 1) * 2000
            where = point(north + chance.gauss(0, 12), chance.gauss(0, 12))
            fixes.append(Fix(minute(day * 1440 + step / 6), *where))
    assert add_track(device, fixes) < len(fixes) / 2
    assert [(each["visits"], round(each["hours"])) for each in lapel("places")] == [(3, 3)] * 2


def test_a_day_of_live_fixes_in_one_room_takes_few_rows(device):
    with device.db.writing():
        for second in range(0, 86400, 5):
            track.follow(device.db, minute(second / 60).timestamp(), HOME)
    assert device.db.value("SELECT count(*) FROM positions") <= 144


@pytest.mark.parametrize("track_first", [True, False])
def test_every_capture_takes_its_place_whichever_comes_first(device, track_first):
    def capture():
        remember(device, "The printer jams", minute(5))
        see(device, "Quarterly plan", minute(6))
        overhear(device, "Mara: Ship it on Friday", start=minute(100))

    steps = [
        lambda: stay(device, OFFICE, 0, 120),
        lambda: remember(device, "This is my office.", minute(10)),
        capture,
    ]
    for step in steps if track_first else steps[::-1]:
        step()
    captures = [each for each in device.store.memories(["episodic"]) if each.is_source]
    assert [each.body.place for each in captures] == ["the office"] * 4
    changes = device.db.conn.total_changes
    keep_up(device)
    assert device.db.conn.total_changes == changes


def test_a_fix_lost_indoors_still_places_the_day(device):
    stay(device, OFFICE, 0, 1)
    remember(device, "This is the office", minute(1))
    assert current_place(device, minute(300)) == "the office"
    note = remember(device, "The printer jams", minute(300))
    stay(device, point(north=1800), 480, 480)
    assert place_of(device, note) == "the office"
    assert current_place(device, minute(481)) == ""


def test_a_sign_suggests_a_name_and_the_wearers_wins(device, lapel):
    stay(device, CAFE, 0, 20)
    see(device, "Blue Door Cafe", minute(1))
    stay(device, HOME, 30, 40)
    stay(device, CAFE, 1440, 1460)
    assert place_of(device, remember(device, "Fed the cat", minute(35))) == ""
    note = remember(device, "Mara's email is mara@example.com", minute(1450))
    assert place_of(device, note) == "Blue Door Cafe"
    cafe = lapel("places")[0]
    assert (cafe["name"], cafe["suggested"]) == ("Blue Door Cafe", True)
    lapel("places", "name", cafe["id"], "the", "café")
    assert place_of(device, see(device, "Blue Door Cafe", minute(1455))) == "the café"
    assert place_of(device, note) == "the café"
    assert " at the café on " in lapel("list", "vault")[0]["caption"]
    assert "no address" in lapel.fails("places", "name", cafe["id"], "38.71234,-9.13987")
    assert "No place" in lapel.fails("places", "private", "99")


def test_a_place_narrows_search_and_ask(device):
    dishes = {"the café": "lentil soup", "the office": "cheese sandwich", "home": "mushroom pie"}
    for day, (where, name) in enumerate(zip([CAFE, OFFICE, HOME], dishes, strict=True)):
        remember(device, f"I ate a {dishes[name]}", minute(day * 1440 + 5))
        stay(device, where, day * 1440, day * 1440 + 20)
        remember(device, f"This is {name}", minute(day * 1440 + 10))
    for name, dish in dishes.items():
        question = f"What did I eat at {name}?"
        assert dish in asking.search(device, question, now=minute(5000))[0].text
        assert dish in asking.ask(device, question, now=minute(5000)).answer


def test_forgetting_the_naming_note_takes_the_name_everywhere(device):
    stay(device, OFFICE, 0, 200)
    naming = remember(device, "Call this place Zebrawood", minute(1))
    remember(device, "My PIN is 482193", minute(150))
    remember(device, "I like figs", minute(5))
    forgetting.forget(device, [naming])
    assert "zebrawood" not in all_rows(device.db)


def test_forgetting_a_stretch_of_time_takes_its_positions_and_place(device):
    stay(device, HOME, 0, 20)
    stay(device, OFFICE, 60, 80)
    talk = Conversation(device)
    talk.say("Forget the last 30 minutes", now=minute(80))
    talk.say("yes")
    assert [each["link"] for each in editing.listed(device)] == [HOME.link]
    assert "38.73" not in all_rows(device.db)


def test_a_place_is_exported_until_it_is_forgotten(device, lapel):
    stay(device, OFFICE, 0, 20)
    note = remember(device, "The printer jams", minute(5))
    lapel("places", "name", lapel("places")[0]["id"], "Zebrawood")
    exported = [json.loads(line) for line in lapel.run("export").stdout.splitlines()]
    assert {"place", "position"} <= {each["type"] for each in exported}
    lapel("places", "forget", "zebrawood", "--yes")
    assert (lapel("places"), place_of(device, note)) == ([], "")
    assert "38.73" not in all_rows(device.db)
    assert "zebrawood" not in all_rows(device.db)


def test_a_new_name_does_not_hurry_a_capture_that_is_held_back(device):
    stay(device, OFFICE, 0, 20)
    body = Episodic(event_type="speech", summary="Hello")
    heard = record(device, Memory(body=body, time=minute(1), provenance="overheard"), [], ambient=1)
    remember(device, "This is the office", minute(10))
    assert place_of(device, heard) == "the office"
    assert not device.outbox.may_lend(heard.id, 600)


@pytest.mark.parametrize(
    ("said", "name"),
    [
        ("this is the office", "the office"),
        ("Remember, this is my home.", "home"),
        ("This is work", "work"),
        ("This is Mara's house", "Mara's house"),
        ("This place is called The Hive", "the Hive"),
        ("这里是公司", "公司"),
        ("This is Mara", ""),
        ("This is hard work", ""),
        ("This is a nice café", ""),
        ("This is the best café", ""),
        ("This is the key to the office", ""),
        ("This is the office?", ""),
    ],
)
def test_only_words_that_name_a_place_do(said, name):
    assert name_given(said) == name


def test_the_way_back_to_the_car(device):
    stay(device, HOME, 0, 5)
    remember(device, "I parked outside", minute(2))
    stay(device, CAFE, 30, 35)
    parked = remember(device, "I left the car on level 3", minute(31))
    stay(device, OFFICE, 45, 60)
    for other in (
        "I left my umbrella in the car",
        "I left the car keys on the desk",
        "I parked the bike by the door",
        "Tom parked badly",
        "The car is due a service",
    ):
        remember(device, other, minute(50))
    reply = asking.ask(device, "How do I get back to the car?", now=minute(60))
    assert reply.answer.startswith("It is about 600 metres east of here.")
    assert reply.answer.endswith(CAFE.link)
    assert [each.id for each in reply.sources] == [parked.id]
    later = asking.ask(device, "Take me back to where I parked", now=minute(85))
    assert "where you were 25 minutes ago" in later.answer
    assert OFFICE.link in asking.ask(device, "Which way is my bike?", now=minute(60)).answer
    remember(device, "Parked by the river", minute(0) + timedelta(days=2))
    unplaced = asking.ask(device, "How do I get back to the car?", now=minute(3000)).answer
    assert "no position" in unplaced
    assert "river" in unplaced


def test_the_way_to_a_named_place(device):
    stay(device, HOME, 0, 10)
    named = Conversation(device).say("This is home", now=minute(5))
    stay(device, OFFICE, 40, 50)
    reply = asking.ask(device, "How do I get home?", now=minute(50))
    assert reply.answer == f"Home is about 2.0 kilometres south of here. {HOME.link}"
    assert [each.id for each in reply.sources] == [named.sources[0].id]
    assert asking.ask(device, "How far is the moon?", now=minute(50)).answer is None
