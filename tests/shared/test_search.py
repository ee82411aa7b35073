from datetime import timedelta

import pytest

from lapel_shared.embedding.encoder import Encoder
from lapel_shared.memory import Episodic, Memory, Resource
from lapel_shared.models.hub import ModelMissing
from lapel_shared.recall import METHODS, search
from lapel_shared.store import keywords
from lapel_shared.store.passages import Scope
from tests.support.world import NOON, fact, note

NOTES = [
    "The plumber fixed the leaking tap",
    "Bought a kayak from O'Neil",
    "Learning C++ templates at the Café",
    "我在咖啡店遇到了王芳",
    "The puppy chewed my slippers",
]


@pytest.fixture
def find(store):
    store.apply(map(note, NOTES))
    store.vectors.catch_up()
    return lambda query, **options: [h.text for h in search(store, query, now=NOON, **options)]


@pytest.mark.parametrize(
    ("method", "query", "expected"),
    [
        ("embedding", "a dog ruined some footwear", NOTES[4]),
        ("hybrid", "who repaired the faucet?", NOTES[0]),
        ("bm25", "buying kayaks", NOTES[1]),
        ("bm25", "cafe", NOTES[2]),
        ("bm25", "C++", NOTES[2]),
        ("bm25", "王芳", NOTES[3]),
        ("bm25", "咖啡", NOTES[3]),
        ("string", "o'nei", NOTES[1]),
    ],
)
def test_each_method_finds_what_it_should(find, method, query, expected):
    assert find(query, method=method)[0] == expected


@pytest.mark.parametrize("method", ["hybrid", "embedding"])
@pytest.mark.parametrize(
    "query", ["zxqvb plorfnik", "Who won the battle of Hastings?", "what did I note yesterday?"]
)
def test_nothing_related_is_nothing_found_if_asked(find, method, query):
    assert find(query, method=method)
    assert find(query, method=method, or_nothing=True) == []


@pytest.mark.parametrize("method", ["hybrid", "embedding"])
@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("a dog ruined some footwear", NOTES[4]),
        ("faucet", NOTES[0]),
        ("slipeprs", NOTES[4]),
        ("O'Neil", NOTES[1]),
        ("what did I note today?", NOTES[1]),
        ("我遇到了谁？", NOTES[3]),
    ],
)
def test_meaning_spelling_a_word_or_a_time_is_related(find, method, query, expected):
    assert expected in find(query, method=method, or_nothing=True)


@pytest.mark.parametrize("method", METHODS)
def test_punctuation_is_not_query_syntax(find, method):
    for query in ['"', "NOT", "a:b*", "(", "%", "", "AND OR", "\\", "^x", "🙂"]:
        assert isinstance(find(query, method=method, or_nothing=True), list)
    assert find("%", method="string") == []


@pytest.mark.parametrize("method", METHODS)
def test_a_scope_holds(store, find, method):
    store.apply([fact("I own a kayak", note("source", days=3))])
    store.vectors.catch_up()
    assert find("kayak", method=method, scope=Scope(("semantic",))) == ["I own a kayak"]
    assert find("kayak", method=method, scope=Scope(start=NOON.timestamp() + 1)) == [
        "I own a kayak"
    ]


def test_the_last_page_of_a_long_document_is_found(store, find):
    pages = [f"Section {n} restates the terms of the lease at length." for n in range(300)]
    content = "\n".join([*pages, "The boiler is serviced by Quillfeather Ltd."])
    body = Resource(title="Lease", resource_type="text", content=content)
    store.apply([Memory(body=body, time=NOON, provenance="imported")])
    store.vectors.catch_up()
    best = find("who services the boiler?")[0]
    assert "Quillfeather" in best
    assert len(best) < 800


def said(*lines, thread="chat", days=0):
    return [
        Memory(
            body=Episodic(event_type="speech", summary=text, actor=speaker),
            time=NOON + timedelta(days=days),
            provenance="overheard",
            thread=thread,
            position=position,
        )
        for position, (speaker, text) in enumerate(lines)
    ]


def keep(store, memories):
    store.apply(memories)
    store.vectors.catch_up()


def test_a_reply_is_found_by_the_question_before_it(store, find):
    reply = "I went with Biscuit in the end."
    keep(store, said(("Ana", "What did you name your new hamster?"), ("Ben", reply)))
    keep(store, said(("Ana", "Nice day."), ("Ben", "I went with Tom in the end."), thread="other"))
    assert reply in find("What is the name of Ben's hamster?", limit=2)


def test_the_speaker_named_comes_first(store, find):
    keep(store, said(("Ana", "I have started learning the cello."), thread="one"))
    keep(store, said(("Ben", "I have started learning the oboe."), thread="two"))
    assert "cello" in find("What is Ana learning?")[0]
    assert "oboe" in find("What is Ben learning?")[0]


def test_i_means_the_wearer(store, find):
    keep(store, [note("I parked on level 3"), *said(("Ana", "I parked by the river today."))])
    assert find("Where did I park?")[0] == "I parked on level 3"


@pytest.mark.parametrize(
    ("query", "days"),
    [("what did I note yesterday?", -1), ("昨天我做了什么？", -1), ("three days ago", -3)],
)
def test_a_time_alone_finds_what_was_captured_then(store, find, query, days):
    keep(store, [note(f"Sanded plank number {-n}", days=n) for n in range(-5, 0)])
    assert find(query)[0] == f"Sanded plank number {-days}"


def test_a_date_in_a_memory_counts_from_its_capture(store, find):
    keep(store, [note("Had lunch with Ana three days ago", days=-2)])
    keep(store, [note("Had lunch with Ben", days=-9), note("Had lunch with Cy", days=-1)])
    assert "Ana" in find("Who did I have lunch with five days ago?")[0]


def test_an_event_outranks_the_plan_for_it(store, find):
    done = "I ran the marathon in four hours"
    keep(store, [note("I am going to run the marathon next week", days=-12), note(done, days=-4)])
    assert find("When did I run the marathon?")[0] == done


def test_chinese_is_found_by_keyword_under_an_english_model(store, find):
    keep(store, map(note, ["钥匙放在厨房抽屉里", "周末去酒吧看球", "护照在书架上"]))
    assert find("我的钥匙在哪里？")[0] == "钥匙放在厨房抽屉里"
    assert find("酒吧") == ["周末去酒吧看球"]


def test_a_fact_and_its_source_do_not_both_lead(store, find):
    source = note("I keep the kayak in the garage")
    keep(store, [source, fact("The kayak is kept in the garage", source)])
    assert NOTES[1] in find("kayak garage", limit=2)


def test_a_superseded_memory_is_not_a_hit(store, find):
    old = note("The kayak is red", days=-2)
    keep(store, [old, note("The kayak is blue").model_copy(update={"supersedes": (old.id,)})])
    assert old.text not in find("kayak")


def test_without_the_model_search_goes_on_by_keyword(find, monkeypatch, caplog):
    def missing(*_):
        raise ModelMissing("No model.")

    monkeypatch.setattr(Encoder, "encode", missing)
    assert find("Who sold me the kayak?") == [NOTES[1]]
    assert "by keyword" in caplog.text


def test_an_old_passage_is_found_among_very_common_terms(store, monkeypatch):
    monkeypatch.setattr(keywords, "_MOST_POSTINGS", 5)
    store.apply([note("red kayak", days=-400), *(note(f"red door {n}") for n in range(20))])
    store.apply([note("blue kayak")])
    terms = store.passages.keywords.look_up(["red", "kayak"])
    for wanted, scope in ((terms, Scope()), (terms[:1], Scope(end=NOON.timestamp() - 1e7))):
        [best] = store.passages.fetch(store.passages.keywords.best(wanted, 1, scope))
        assert best.text == "red kayak"
