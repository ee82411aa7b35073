"""Everyday questions, put to one fortnight of a wearer's memories."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from lapel_edge.device import Device
from lapel_edge.intake.notes import remember
from lapel_edge.intake.report import AddReport
from lapel_edge.intake.transcripts import Line, record_lines
from lapel_shared.answer import answer_offline
from lapel_shared.memory import Episodic, Memory
from lapel_shared.store.passages import Scope

pytestmark = pytest.mark.usefixtures("answer_models")

ZONE = ZoneInfo("Europe/Lisbon")
NOW = datetime(2026, 3, 14, 18, tzinfo=ZONE)

NOTES = [
    (8, "I moved to Porto."),
    (1, "I live in Leeds."),
    (2, "I'm going to see the dentist on Thursday."),
    (10, "I saw the dentist yesterday."),
    (2, "Mia plays cello."),
    (5, "Mia plays chess."),
    (3, "I'm allergic to peanuts."),
    (9, "My sister lives in Madrid."),
    (3, "I left the spare keys in the blue bowl by the door."),
    (11, "I put the spare keys in the kitchen drawer."),
    (4, "My passport is in the top drawer of the desk."),
    (12, "Parked the car on level 3 of the airport garage."),
    (4, "I bought a bike at Decathlon for €340."),
    (4, "My dog is called Rex."),
    (6, "I fed the cat this morning."),
    (6, "My new jacket is dark green."),
    (7, "The flight to Oslo takes four hours."),
    (7, "Tom has three children and two dogs."),
    (7, "Mia is 9 years old."),
    (7, "Mia's birthday is 3 May."),
    (9, "The team meeting is on 17 March at 10am."),
    (13, "I had lunch with Sofia and Ben at Casa Guedes."),
    (5, "I read Dune."),
    (9, "I read Middlemarch."),
    (5, "To descale the kettle: fill it with vinegar, then boil it, then rinse it twice."),
    (5, "Priya is my accountant."),
    (6, "Priya works at Deloitte."),
    (6, "Priya's email is priya@example.com and her phone is +351 912 345 678."),
    (7, "Tom's email is tom@old.example.com"),
    (11, "Tom's new email is tom@example.org"),
    (7, "Tom's address is 12 Harbour Street, Bristol BS1 4QA."),
    (8, "My bank PIN is 7391."),
    (8, "My bike lock PIN's 4821."),
    (9, "Zorblat lent me a kayak."),
    (10, "I cancelled the gym because it was too expensive."),
    (10, "我在咖啡店遇到了王芳。"),
    (11, "王芳住在杭州。"),
    (11, "我昨天去看了牙医。"),
    (12, "我把雨伞放在办公室的柜子里了。"),
    (12, "我对花生过敏。"),
    (12, "王芳的电话是13812345678。"),
    (13, "我买了一台打印机，花了800元。"),
    (13, "我的上司名叫赵雅琳。"),
    (13, "赵雅琳喜欢爬山。"),
]
TALK = [
    ("Guest", "I'm allergic to sesame."),
    ("Ana", "Who is leading the battery tests?"),
    ("Raj", "Marta will."),
    ("Ana", "Where did you go on holiday, Raj?"),
    ("Raj", "Iceland."),
    ("Melanie", "I ran a charity race last Saturday."),
    ("Caroline", "That's great! I moved from my home country four years ago."),
    ("Melanie", "What a lovely necklace."),
    ("Caroline", "It was a gift from my grandma in my home country, Sweden."),
    ("Raj", "The budget for the launch is 5,000 euros."),
]


def on(day, hour=9):
    return datetime(2026, 3, day, hour, tzinfo=ZONE)


@pytest.fixture(scope="module")
def wearer(tmp_path_factory):
    with Device(tmp_path_factory.mktemp("wearer")) as device:
        for day, note in NOTES:
            remember(device, note, on(day))
        lines = [Line(f"t{n}", on(12, 15), *turn) for n, turn in enumerate(TALK)]
        list(record_lines(device, lines, on(12), AddReport()))
        for day, seen in [
            (9, "Reading glasses on the sofa."),
            (13, "Reading glasses lie on a shelf."),
        ]:
            scene = Episodic(event_type="scene", summary=seen)
            device.store.apply([Memory(body=scene, time=on(day), provenance="seen", maker="model")])
        device.store.vectors.catch_up()
        yield device


def said(device, question, **options):
    found = answer_offline(device.store, question, now=NOW, **options)
    return found and device.vault.fill(found.text, reveal=True)


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("Where do I live?", "Porto"),
        ("Where does my sister live?", "In Madrid"),
        ("When did I see the dentist?", "9 March 2026"),
        ("When was my last dentist visit?", "9 March 2026"),
        ("When is the team meeting?", "17 March 2026 at 10:00"),
        ("When is Mia's birthday?", "3 May"),
        ("What does Mia play?", "Cello and chess"),
        ("What am I allergic to?", "Peanuts."),
        ("Where did I leave the spare keys?", "In the kitchen drawer"),
        ("where are my keys", "In the kitchen drawer"),
        ("Where's my passport?", "In the top drawer"),
        ("Where did I park?", "On level 3"),
        ("Where did I last see my reading glasses?", "On a shelf"),
        ("How much did the bike cost?", "€340"),
        ("Where did I purchase my bicycle?", "At Decathlon"),
        ("What is my dog's name?", "Rex"),
        ("What colour is my jacket?", "Dark green"),
        ("How long is the flight to Oslo?", "Four hours"),
        ("How many kids does Tom have?", "Three children"),
        ("How many dogs does Tom have?", "Two dogs"),
        ("How old is Mia?", "9: “Mia is 9 years old"),
        ("Who did I have lunch with yesterday?", "Sofia and Ben"),
        ("What books have I read?", "Dune and Middlemarch"),
        ("How do I descale the kettle?", "1. "),
        ("Who is my accountant?", "Priya"),
        ("Where does my accountant work?", "At Deloitte"),
        ("What is my accountant's email?", "priya@example.com"),
        ("What's Priya's number?", "+351"),
        ("What is Tom's email address?", "tom@example.org"),
        ("What is Tom's address?", "12 Harbour Street"),
        ("What is my bank PIN?", "7391"),
        ("What's the code for my bike lock?", "4821"),
        ("Who lent me a kayak?", "Zorblat"),
        ("Why did I cancel the gym?", "Too expensive"),
        ("Who leads the battery tests?", "Marta"),
        ("Where did Raj go on holiday?", "Iceland"),
        ("When did Melanie run a charity race?", "7 March 2026"),
        ("Where did Caroline move from?", "Sweden"),
        ("How much is the launch budget?", "5,000 euros"),
        ("我在哪里遇到了王芳？", "咖啡店"),
        ("王芳住在哪里？", "杭州"),
        ("我什么时候看的牙医？", "2026年3月10日"),
        ("我的雨伞在哪儿？", "办公室的柜子里"),
        ("我对什么过敏？", "花生"),
        ("王芳的电话是多少？", "13812345678"),
        ("打印机多少钱？", "800元"),
        ("我的上司叫什么名字？", "赵雅琳"),
        ("我的上司喜欢什么？", "爬山"),
    ],
)
def test_the_thing_asked_for_comes_first(wearer, question, opening):
    assert (said(wearer, question) or "").startswith(opening)


@pytest.mark.parametrize(
    "question",
    [
        "What is my llama called?",
        "When did I feed the llama?",
        "What colour is my car?",
        "What breed is my dog?",
        "Where does my brother live?",
        "Where does Mia live?",
        "When did I sell the bike?",
        "When did Caroline run a charity race?",
        "What is the Wi-Fi password?",
        "What is Mia's email?",
        "What is my email address?",
        "What is Priya's address?",
        "What is Tom's phone number?",
        "How old is Tom?",
        "How much did the kayak cost?",
        "How do I descale the shower?",
        "Where did I leave my wallet?",
        "Am I allergic to sesame?",
        "李明住在哪里？",
        "我的羊驼叫什么？",
        "王芳的生日是什么时候？",
        "",
        "?",
        'NOT "a:b* (',
    ],
)
def test_what_is_not_there_is_not_known(wearer, question):
    assert said(wearer, question) is None


@pytest.mark.parametrize(
    ("previous", "question", "opening"),
    [
        (["What is Priya's email?"], "and her phone?", "+351"),
        (["What is Priya's email?"], "and Tom's?", "tom@example.org"),
        (["Who lent me a kayak?"], "When was that?", "Around 9 March"),
        (["Where did I buy the bike?"], "How much was it?", "€340"),
        (["Who is Priya?", "Where does she work?"], "And her email?", "priya@"),
        (["What is Priya's email?"], "Where do I live?", "Porto"),
        (["王芳住在哪里？"], "她的电话呢？", "138"),
    ],
)
def test_a_follow_up_finds_its_subject(wearer, previous, question, opening):
    assert (said(wearer, question, previous=previous) or "").startswith(opening)


def test_lists_and_joins_cite_every_memory(wearer):
    for question, words in [
        ("What does Mia play?", ["cello", "chess"]),
        ("Where did Caroline move from?", ["moved", "Sweden"]),
    ]:
        cited = answer_offline(wearer.store, question, now=NOW).sources
        assert all(any(word in each.text for each in cited if each.is_source) for word in words)


def test_a_scope_confines_the_answer(wearer):
    early = Scope(end=on(10).timestamp())
    assert said(wearer, "Where are the spare keys?", scope=early).startswith("In the blue bowl")


def test_the_source_is_dated_in_the_askers_zone(wearer):
    far_west = NOW.astimezone(ZoneInfo("Pacific/Honolulu")) + timedelta(hours=1)
    found = answer_offline(wearer.store, "Who lent me a kayak?", now=far_west)
    assert found.text == "Zorblat. You noted it on 8 March 2026."


def test_a_replica_without_a_vault_answers_with_the_placeholder(wearer, store):
    store.apply(wearer.store.memories(["episodic", "semantic"], history=True))
    for question in ["What is Priya's phone number?", "What is my bank PIN?", "Tom's email?"]:
        entry = answer_offline(wearer.store, question, now=NOW).sources[0]
        assert entry.type == "vault"
        assert answer_offline(store, question, now=NOW).text.split("]")[0].endswith(entry.id)
    assert answer_offline(store, "What is the Wi-Fi password?", now=NOW) is None
