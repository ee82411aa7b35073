import pytest

from lapel_shared.memory import Memory, Resource
from lapel_shared.recall import METHODS, search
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


@pytest.mark.parametrize("method", METHODS)
def test_punctuation_is_not_query_syntax(find, method):
    for query in ['"', "NOT", "a:b*", "(", "%", "", "AND OR", "\\", "^x", "🙂"]:
        assert isinstance(find(query, method=method), list)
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
