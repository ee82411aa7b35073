import sqlite3

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lapel_shared.errors import LapelError, NotFound
from lapel_shared.memory import Tombstone
from lapel_shared.store import Store
from lapel_shared.store.database import Database, StoreUnreadable
from tests.support.world import all_rows, fact, files_holding, note, texts


def test_the_file_is_encrypted_and_needs_its_key(store, tmp_path):
    store.apply([note("Zorblat lent me a kayak")])
    assert not files_holding("Zorblat", tmp_path)
    with pytest.raises(sqlite3.DatabaseError):
        sqlite3.connect(store.db.path).execute("SELECT * FROM memories")
    with pytest.raises(StoreUnreadable):
        Database(store.db.path, b"\1" * 32)


def test_a_later_format_is_refused(store):
    store.db.rows("PRAGMA user_version=99")
    with pytest.raises(LapelError, match="Upgrade Lapel"):
        Store(store.db)


def test_forgetting_takes_derived_memories_terms_and_vectors(store):
    kept, source = note("The lake was calm"), note("Zorblat lent me a kayak")
    merged = fact("Zorblat likes the lake", source, kept)
    store.apply([kept, source, merged, fact("Zorblat is generous", merged)])
    store.vectors.catch_up()
    assert "zorblat" in all_rows(store.db)

    store.apply([Tombstone(id=source.id)])

    assert texts(store) == ["The lake was calm"]
    assert "orblat" not in all_rows(store.db)
    assert store.db.value("SELECT count(vector) FROM passages") == 1
    assert store.db.path.with_name("store.db-wal").stat().st_size == 0


def test_nothing_comes_back_after_its_tombstone(store):
    source = note("I live in Leeds")
    store.apply([Tombstone(id=source.id)])
    store.apply([source.edited().edited(), fact("Leeds is home", source)])
    assert texts(store, history=True) == []


def test_a_failed_write_leaves_the_old_version(store, monkeypatch):
    old = note("old")
    store.apply([old])
    monkeypatch.setattr(store.passages, "add", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        store.apply([old.edited(body=note("new").body)])
    assert texts(store) == ["old"]
    assert store.db.column("SELECT text FROM passages") == ["old"]


def test_forgetting_the_newer_fact_restores_the_older(store):
    leeds, porto = note("Leeds"), note("Porto", days=9)
    store.apply(
        [leeds, porto, fact("in Porto", porto, slot="home"), fact("in Leeds", leeds, slot="home")]
    )
    assert texts(store, "semantic") == ["in Porto"]
    assert texts(store, "semantic", history=True) == ["in Leeds", "in Porto"]
    store.apply([Tombstone(id=porto.id)])
    assert texts(store, "semantic") == ["in Leeds"]


def test_what_was_seen_never_replaces_the_wearers_word(store):
    own, sign = note("own"), note("sign", days=1, provenance="seen")
    mine = fact("I am Ada", own, slot="name")
    store.apply([own, sign, mine, fact("I am Bob", sign, slot="name", supersedes=[mine.id])])
    assert "I am Ada" in texts(store, "semantic")


def test_forgetting_a_fact_takes_its_earlier_wording_and_bars_its_source(store):
    source = note("I live in Leeds")
    draft = fact("I live in Leeds.", source)
    better = fact("The wearer lives in Leeds.", source, maker="model", supersedes=[draft.id])
    store.apply([source, draft, better])
    store.apply(store.tombstones_for(better))
    assert texts(store, "semantic", history=True) == []
    assert store.is_barred(fact("Home is Leeds.", source))


def test_ids_can_be_shortened(store):
    memory = note("hello")
    store.apply([memory])
    assert store.find(memory.id[:6].upper()) == memory
    with pytest.raises(NotFound):
        store.find("")


def _history():
    a, b, c = note("a"), note("b", days=1), note("c", days=2)
    facts = [fact(each.text, each, slot="home") for each in (a, b, c)]
    merged = fact("ab", a, b, maker="model", supersedes=[facts[0].id])
    edits = [a.edited(body=note(text).body) for text in ("a1", "a2")]
    return [a, b, c, *facts, merged, *edits, Tombstone(id=c.id)]


HISTORY = _history()


@given(st.permutations(HISTORY + HISTORY[:4]))
def test_replicas_converge_in_any_order(tmp_path_factory, shuffled):
    states = []
    for changes in (HISTORY, shuffled):
        with Database(tmp_path_factory.mktemp("s") / "s.db", bytes(32), durable=False) as db:
            store = Store(db)
            store.apply(changes)
            states.append({memory.id: memory for memory in store.memories(history=True)})
    assert states[0] == states[1]
