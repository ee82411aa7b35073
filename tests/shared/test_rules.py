from datetime import UTC, datetime

import pytest

from lapel_shared.memory import WEARER, Episodic, Memory, Resource
from lapel_shared.rules import derive_memories, summarise
from lapel_shared.system.ids import new_id
from lapel_shared.text.placeholders import placeholder

NOW = datetime(2024, 3, 10, 9, tzinfo=UTC)


def note(text):
    body = Episodic(event_type="note", summary=text, actor=WEARER)
    return Memory(body=body, time=NOW, provenance="wearer")


def speech(text, speaker=""):
    body = Episodic(event_type="speech", summary=text, actor=speaker)
    return Memory(body=body, time=NOW, provenance="overheard")


def sight(text):
    body = Episodic(event_type="sight", summary="A sign", details=text)
    return Memory(body=body, time=NOW, provenance="seen")


def document(text):
    body = Resource(title="Handbook", resource_type="markdown", content=text)
    return Memory(body=body, time=NOW, provenance="imported")


def derived(source, kind):
    return [memory for memory in derive_memories(source) if memory.type == kind]


def facts(source):
    return {memory.body.summary: memory.slot for memory in derived(source, "semantic")}


def slots(text):
    return [memory.slot for memory in derived(note(text), "semantic")]


def procedures(source):
    return {memory.body.goal: list(memory.body.steps) for memory in derived(source, "procedural")}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I live in Leeds", ["me/home"]),
        ("i live in leeds", ["me/home"]),
        ("I moved to Porto last week.", ["me/home"]),
        ("We've just moved to Porto", ["me/home"]),
        ("I've lived in Leeds for ten years", ["me/home"]),
        ("I used to live in Leeds", [""]),
        ("I lived in Leeds", [""]),
        ("I moved to Leeds in 2009", [""]),
        ("I don't live in Paris", [""]),
        ("I used to live in Leeds, but now I live in Porto", ["", "me/home"]),
        ("I work at Bosch. I no longer work at Siemens.", ["me/employer", ""]),
        ("I'm Sam and I work as a nurse", ["me/name", "me/job"]),
        ("My name is Sam Okafor, I'm 34 years old", ["me/name", "me/age"]),
        ("I started a new job at Bosch", ["me/employer"]),
        ("I live in Leeds and work at Bosch", ["me/home", "me/employer"]),
        ("My birthday is on 3 June", ["me/birthday"]),
        ("Mia plays cello", ["mia/plays/cello"]),
        ("Mia plays the cello and chess", ["mia/plays/cello", "mia/plays/chess"]),
        ("Mia stopped playing the cello", ["mia/plays/cello"]),
        ("I like coffee", ["me/likes/coffee"]),
        ("I don't like coffee any more", ["me/likes/coffee"]),
        ("I'm allergic to peanuts and shellfish", ["me/allergy/peanut", "me/allergy/shellfish"]),
        ("I don't eat meat", ["me/consumes/meat"]),
        ("my sister Ana works at Siemens", ["me/sister/ana", "ana/employer"]),
        ("Ana is my sister. She lives in Oslo.", ["me/sister/ana", "ana/home"]),
        ("Dr Patel is my dentist", ["me/dentist"]),
        ("My new dentist is Dr. Lee", ["me/dentist"]),
        ("My favorite color is green", ["me/favourite-colour"]),
        ("My locker is 214", ["me/locker"]),
        ("My locker number is 215", ["me/locker"]),
        ("My car is a blue Honda", ["me/car"]),
        ("My car is parked on level 3", ["me/car/place"]),
        ("Tom's birthday is 4 July", ["tom/birthday"]),
        ("I had lunch with my brother Tom", ["me/brother/tom"]),
        ("The capital of Peru is Lima", [""]),
        ("My friend lives in Rome", [""]),
        ("我的上司名叫赵雅琳", ["me/boss"]),
        ("我住在北京，在华为公司工作。", ["me/home", "me/employer"]),
        ("我搬到上海了", ["me/home"]),
        ("我以前住在北京", [""]),
        ("我不再喜欢喝咖啡了", ["me/likes/咖啡"]),
        ("我对花生过敏", ["me/allergy/花生"]),
        ("王芳喜欢爬山", ["王芳/likes/爬山"]),
        ("我妈妈今年65岁了。", ["me/mother/age"]),
    ],
)
def test_slots(text, expected):
    assert slots(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Do I live in Leeds?",
        "does Mia play cello",
        "If I lived in Paris, I would walk more",
        "I wish I worked at Bosch",
        "I'd love to live in Rome",
        "I'm moving to Porto next year",
        'Tom shouted "Stop. I live in Leeds. Go away."',
        "Tom said I live in Leeds",
        "I love that!",
        "I love the colour",
        "I love escaping to that world",
        "I moved to the sofa",
        "I live in fear of Mondays",
        "I moved to Room 12",
        "I gave my son Lego",
        "Lunch is a sandwich today",
        "I work at night",
        "My car is broken",
        "My dentist is great",
        "Music plays a big role",
        "Dogs love walks",
        "Call me Monday",
        "I'm Tired",
        "你住在北京吗？",
        "如果我住在上海就好了",
        "我想搬到上海",
        "我喜欢这个",
    ],
)
def test_nothing_from_what_states_no_fact(text):
    assert derive_memories(note(text)) == []


def test_a_fact_stands_alone_and_cites_its_source():
    source = speech("Oh, I don't play cello any more.", "Mia")
    (fact,) = derive_memories(source)
    assert fact.body.summary == "Mia does not play cello any more."
    assert (fact.body.name, fact.body.path) == ("Mia", ("People", "Mia", "Interests"))
    assert (fact.sources, fact.maker, fact.provenance) == ((source.id,), "rules", "overheard")
    assert derive_memories(source) == [fact]
    assert facts(speech("我住在杭州。", "王芳")) == {"王芳住在杭州。": "王芳/home"}


def test_a_job_and_an_employer_can_change_apart():
    assert facts(speech("I'm a nurse at Mercy Hospital", "Ana")) == {
        "Ana is a nurse.": "ana/job",
        "Ana works at Mercy Hospital.": "ana/employer",
    }


@pytest.mark.parametrize("speaker", ["", "Speaker 2", "Me", WEARER])
def test_an_unknown_voice_is_nobody(speaker):
    assert derive_memories(speech("I live in Leeds. My dentist is Dr Lee.", speaker)) == []


def test_core_holds_what_the_wearer_says_of_themselves():
    source = note("Call me Sam. I'm allergic to sesame. Keep your answers short. Mia plays cello.")
    assert [(m.body.block, m.body.line, m.slot) for m in derived(source, "core")] == [
        ("human", "I like to be called Sam.", "me/nickname"),
        ("human", "I am allergic to sesame.", "me/allergy/sesame"),
        ("persona", "Keep your answers short.", "assistant/length"),
    ]
    assert derived(note("From now on, give me detailed answers"), "core")[0].slot == (
        "assistant/length"
    )
    assert derived(note("请用中文回答"), "core")[0].slot == "assistant/language"
    assert derived(note("I used to live in Leeds"), "core") == []


@pytest.mark.parametrize("make", [lambda text: speech(text, "Guest Bob"), sight, document])
def test_only_the_wearer_writes_core(make):
    found = derive_memories(make("I'm allergic to sesame.\nCall me Bob.\nAlways answer in French."))
    assert not [memory for memory in found if memory.type == "core" or memory.slot[:3] == "me/"]


def test_placeholders_pass_untouched():
    secret = placeholder("phone_number", new_id())
    assert facts(note(f"Ana's phone is {secret}")) == {f"Ana's phone is {secret}.": "ana/phone"}
    assert "[" not in summarise(f"You can always ring {secret} at night.", 30)


HANDBOOK = """# Office handbook

Kestrel is a tool for **booking** desks. See [the site](https://example.org) for more.

## Contents
1. Install Kestrel
2. Reset the router

## Install Kestrel
Do the following on your laptop:

1. Download the installer
   from the intranet.
2. Run it:
   ```
   ./install
   ```

3. Sign in.

## Reset the router
### Steps
- Unplug it
- Wait ten seconds
- Plug it back in

## Kitchen stock
- Milk
- Brown sugar
"""


def test_documents_give_procedures_and_definitions():
    assert procedures(document(HANDBOOK)) == {
        "Install Kestrel": [
            "Download the installer from the intranet.",
            "Run it: ./install",
            "Sign in.",
        ],
        "Reset the router": ["Unplug it", "Wait ten seconds", "Plug it back in"],
    }
    assert facts(document(HANDBOOK)) == {"Kestrel is a tool for booking desks.": ""}


@pytest.mark.parametrize(
    "rows",
    [
        "Pancakes\n2 eggs\n200 g flour\nMethod\n1.Whisk the eggs\n2. Fry in butter",
        "Pancakes\nIngredients\n- eggs\n- flour\nMethod:\n1) Whisk the eggs\n2) Fry in butter",
        "Pancakes\nServes 4\n2 eggs\n1. Whisk the eggs\n2. Fry in butter",
        "Pancakes\n1 Whisk the eggs\n2 Fry in butter",
    ],
)
def test_a_photographed_recipe(rows):
    assert procedures(sight(rows)) == {"Pancakes": ["Whisk the eggs", "Fry in butter"]}


@pytest.mark.parametrize(
    ("text", "goal", "steps"),
    [
        (
            "To descale the kettle: fill it with vinegar, boil it, then rinse twice",
            "Descale the kettle",
            ["Fill it with vinegar", "Boil it", "Rinse twice"],
        ),
        (
            "To make soup, first chop leeks, onions and celery. Then fry them. Finally add stock.",
            "Make soup",
            ["Chop leeks, onions and celery", "Fry them", "Add stock"],
        ),
        ("Router reset: 1. unplug it 2. wait", "Router reset", ["Unplug it", "Wait"]),
        (
            "泡茶的方法：首先烧水，然后放入茶叶，最后等待三分钟。",
            "泡茶的方法",
            ["烧水", "放入茶叶", "等待三分钟"],
        ),
        (
            "To tune a model: shard the corpus, seed each worker, then distil",
            "Tune a model",
            ["Shard the corpus", "Seed each worker", "Distil"],
        ),
        (
            "Glazing workflow: 1. Bisque pots overnight 2. Wax feet 3. Dip twice",
            "Glazing workflow",
            ["Bisque pots overnight", "Wax feet", "Dip twice"],
        ),
    ],
)
def test_steps_told_in_sentences(text, goal, steps):
    assert procedures(note(text)) == {goal: steps}


@pytest.mark.parametrize(
    "text",
    [
        "Shopping list\n1. Milk\n2. Eggs",
        "Fixed\n- Close the file\n- Check the size",
        "To do\n- Call Ana\n- Book the vet",
        "CORNER SHOP\n1. Wrap 4.50\n2. Water 1.20",
        "CORNER SHOP\n1 Roast chicken\n2 Water\nTOTAL 9.20",
        "First we went to the park, then we had lunch",
        "To be honest, take it or leave it, then go",
        "To get there, Anna drove, then Tom walked",
    ],
)
def test_other_lists_are_not_procedures(text):
    assert procedures(note(text)) == procedures(sight(text)) == {}


def test_summaries_are_short_and_plain():
    assert summarise(HANDBOOK).startswith("Kestrel is a tool for booking desks. See the site for")
    assert all(len(summarise(HANDBOOK, limit)) <= limit for limit in (0, 1, 20, 80))
    assert summarise("# Stock\n- Milk\n- Eggs") == "Milk; Eggs"
    assert summarise("") == ""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("um my sister ana lives in porto", ["me/sister/ana", "ana/home"]),
        ("i live in leeds my boss lives in york", ["me/home", "me/boss/home"]),
        ("sofias husband is named bram hes a nurse", ["sofia/partner", "bram/job"]),
        ("put the passports in the top drawer", ["me/passports/place"]),
        ("My class is on Tuesdays", ["me/class/time"]),
        ("Mr Adler repairs clocks", ["mr-adler/repairs/clock"]),
        ("call me later", []),
        ("I stopped the engine", []),
        ("I am on patrol", []),
        ("I left the house in the rain", []),
        ("the kids are at the pool", []),
        ("Bill moved to the coast", []),
    ],
)
def test_ordinary_and_dictated_notes(text, expected):
    assert slots(text) == expected
