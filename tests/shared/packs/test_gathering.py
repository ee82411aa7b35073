from datetime import timedelta

import pytest

from lapel_shared.embedding.encoder import Encoder
from lapel_shared.errors import BadInput, NotFound
from lapel_shared.memory import Memory, Procedural, Resource, Semantic
from lapel_shared.models.hub import ModelMissing
from lapel_shared.packs.gathering import documents_left_out, gather
from lapel_shared.rules import derive_memories
from tests.support.world import NOON, note

TOPICS = {
    "federated learning": [
        "Federated learning trains a model across devices without collecting their data.",
        "FedAvg averages the clients' model weights on a central server each round.",
    ],
    "sourdough bread": [
        "Sourdough keeps for a week in a linen bag.",
        "Bake the loaf in a Dutch oven at 250 degrees, lid on for 20 minutes.",
    ],
    "bike maintenance": ["A bike should be washed by hand.", "Oil the bicycle chain every 200 km."],
    "联邦学习": ["联邦学习在各个设备上训练模型。"],
}
UNRELATED = [
    "Child maintenance is 400 a month.",
    "The spare key is in the hall.",
    "表弟在学习吉他。",
]
ABOUT_PEOPLE = ["Leo has a learning disability.", "Grandma keeps her jewellery in the bread bin."]
STEPS = "## Descale the kettle\n\n1. Fill it with vinegar\n2. Boil it\n3. Rinse it twice\n"


def held(body, days=0, **fields):
    return Memory(body=body, time=NOON + timedelta(days=days), provenance="imported", **fields)


def known(text, path=(), **fields):
    return held(Semantic(name="", summary=text, path=path), **fields)


def how(goal, **fields):
    return held(Procedural(entry_type="workflow", goal=goal, steps=("Start", "Finish")), **fields)


def document(title, content, kind="markdown"):
    return held(Resource(title=title, resource_type=kind, content=content))


def keep(store, *memories):
    """With what the rules derive, but for the core lines, which a cloud's store lacks."""
    derived = [each for m in memories for each in derive_memories(m) if each.type != "core"]
    store.apply([*memories, *derived])
    store.vectors.catch_up()
    return memories


def found(store, query, **options):
    return gather(store, query, now=NOON, **options)


def test_a_topic_brings_its_own_in_any_words_and_nothing_else(store):
    everything = [*UNRELATED, *(text for texts in TOPICS.values() for text in texts)]
    keep(store, *map(known, everything), *(known(text, ("People",)) for text in ABOUT_PEOPLE))
    for topic, texts in TOPICS.items():
        assert {memory.text for memory in found(store, topic)} == set(texts)
    for absent in ("quantum computing", "zzqx", "量子计算"):
        with pytest.raises(NotFound, match="Nothing"):
            found(store, absent)


def test_without_the_model_words_still_count(store, monkeypatch):
    def missing(*_):
        raise ModelMissing("No model.")

    store.apply(map(known, [*UNRELATED, *TOPICS["federated learning"]]))
    monkeypatch.setattr(Encoder, "encode", missing)
    assert [m.text for m in found(store, "federated learning")] == TOPICS["federated learning"][:1]


def test_times_types_and_limits_narrow_it(store):
    fact, february, march, other = keep(
        store,
        known("Federated learning needs many rounds.", days=-20),
        how("Train by federated learning", days=-20),
        how("Evaluate federated learning"),
        how("File the tax return", days=-21),
    )
    assert found(store, "last month's federated-learning workflow") == [february, fact]
    assert found(store, "last month's workflows") == [february, other]
    assert found(store, "federated learning", types=["semantic"]) == [fact]
    assert found(store, "federated learning", since=NOON) == [march]
    assert found(store, "federated learning", until=NOON, without=[fact.id[:6]]) == [february]
    assert len(found(store, "federated learning", limit=2)) == 2
    with pytest.raises(NotFound, match="in that period"):
        found(store, "federated learning last year")


def test_a_days_name_can_be_part_of_the_topic(store):
    (roast,) = keep(store, how("Cook the Sunday roast", days=-90))
    assert found(store, "Sunday roast") == [roast]


def test_ids_give_just_those_and_only_current_ones(store):
    (old,) = keep(store, known("The kiln fires at 900 degrees."))
    new, said = keep(store, known("The kiln fires at 950.", supersedes=(old.id,)), note("Kiln hot"))
    assert found(store, "kiln") == [new]
    assert found(store, f"{said.id}, {new.id[:8]}") == [said, new]
    with pytest.raises(BadInput, match=new.id):
        found(store, old.id)
    with pytest.raises(NotFound, match="No memory has the id"):
        found(store, "a2" * 8)


def test_a_procedure_comes_without_the_diary_that_it_was_in(store):
    entry = "The therapist says that I should write down how the divorce feels.\n\n"
    (diary,) = keep(store, document("Diary", entry * 3 + STEPS))
    (procedure,) = found(store, "descale the kettle")
    assert procedure.type == "procedural"
    assert documents_left_out(store, [procedure]) == [diary]
    assert found(store, f"descale the kettle {diary.id}") == [diary, procedure]
    for options in ({"without": [procedure.id]}, {"types": ["resource"]}):
        with pytest.raises(NotFound):
            found(store, "descale the kettle", **options)


def test_a_document_on_the_topic_comes_with_what_was_drawn_from_it(store):
    (manual,) = keep(store, document("Descale the kettle", STEPS))
    assert {m.type for m in found(store, "descale the kettle")} == {"procedural", "resource"}
    assert found(store, "descale the kettle", types=["resource"]) == [manual]


def test_episodes_come_only_on_request(store):
    (said,) = keep(store, note("Tried federated learning on the cluster"))
    with pytest.raises(NotFound, match="Nothing"):
        found(store, "federated learning")
    assert found(store, "federated learning", types=["episodic"]) == [said]


@pytest.mark.parametrize(
    "said", ["I am allergic to penicillin", "My wife is allergic to penicillin"]
)
def test_what_the_human_block_says_never_comes(store, said):
    keep(store, note(said))
    with pytest.raises(NotFound):
        found(store, "penicillin", types=["semantic", "episodic"])
    (twin,) = store.memories(["semantic"])
    with pytest.raises(BadInput, match="never go"):
        found(store, twin.id)


@pytest.mark.parametrize(
    ("query", "options"),
    [
        (" ", {}),
        ("everything", {}),
        ("tea", {"types": ["vault"]}),
        ("tea", {"since": NOON, "until": NOON}),
    ],
)
def test_a_senseless_request_is_refused(store, query, options):
    with pytest.raises(BadInput):
        found(store, query, **options)


def test_a_question_asks_for_its_topic_alone(store):
    pancakes, _ = keep(store, how("Grandma's pancakes"), how("Make sourdough"))
    assert found(store, "How do I make pancakes?") == [pancakes]


def test_a_models_fact_about_the_wearer_stays_out_under_any_name(store):
    (said,) = keep(store, note("I am allergic to peanuts"))
    by_name = known("Ada has a peanut allergy.", ("People", "Ada"), sources=(said.id,))
    keep(store, by_name, known("The wearer avoids peanuts.", ("Health",)))
    with pytest.raises(NotFound):
        found(store, "peanuts")
