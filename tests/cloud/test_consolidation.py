from datetime import datetime, timedelta

import pytest

from lapel_cloud.agents import worker
from lapel_edge.journal import writes
from lapel_edge.manage.forgetting import forget
from lapel_edge.sync.exchange import sync
from tests.support.waiting import eventually
from tests.support.world import all_rows, fact, in_cloud, note, texts


@pytest.fixture
def learn(paired):
    def learn(*facts, provenance="wearer"):
        sources = [note(f"source {n}", days=n, provenance=provenance) for n in range(len(facts))]
        with paired.db.writing():
            writes.change(paired, [*sources, *map(fact, facts, sources)])
        sync(paired, wait=True)
        return sources

    return learn


def facts_after_sync(device):
    sync(device, wait=True)
    return sorted(texts(device.store, "semantic"))


def test_dry_run_merge_and_undo_with_no_model(learn, paired, lapel_cloud):
    facts = ["Mia plays cello.", "Mia plays chess.", "Mia plays the cello."]
    learn(*facts)
    (change,) = lapel_cloud("consolidate", "ada", "--dry-run")["changes"]
    assert change["before"] == [facts[0], facts[2]]
    assert facts_after_sync(paired) == facts

    lapel_cloud("consolidate", "ada")
    assert facts_after_sync(paired) == facts[1:]

    assert lapel_cloud("consolidate", "ada", "--undo") == {"restored": 2}
    assert facts_after_sync(paired) == facts
    learn("Mia plays the cello well.")
    assert lapel_cloud("consolidate", "ada")["changes"] == []
    assert "no consolidation" in lapel_cloud.fails("consolidate", "ada", "--undo")


def decide(finding, *words, sentence=""):
    return lambda call: {
        "decisions": [
            {"finding": finding, "memories": list(map(call.memory, words)), "sentence": sentence}
        ]
    }


def test_a_model_settles_a_conflict_for_the_latest(gemini, learn, paired, lapel_cloud):
    learn("Tom's car is a red Fiat.", "Tom's car is a blue Fiat.")
    gemini.script("consolidation", decide("conflict", "blue", "red"))
    lapel_cloud("consolidate", "ada")
    assert facts_after_sync(paired) == ["Tom's car is a blue Fiat."]
    assert "Tom's car is a red Fiat." in texts(paired.store, "semantic", history=True)


def test_forgetting_a_source_unmakes_the_merge_and_leaves_nothing_to_undo_to(
    gemini, learn, paired, cloud, lapel_cloud
):
    _, regretted = learn("Tom has a dog.", "Tom has a dog, Zorblat.")
    gemini.script(
        "consolidation", decide("duplicates", "dog.", "Zorblat", sentence="Tom's dog is Zorblat.")
    )
    lapel_cloud("consolidate", "ada")
    assert facts_after_sync(paired) == ["Tom's dog is Zorblat."]
    forget(paired, [regretted])
    lapel_cloud("consolidate", "ada", "--undo")
    assert facts_after_sync(paired) == ["Tom has a dog."]
    assert "orblat" not in all_rows(paired.db) + str(in_cloud(cloud))


def test_what_was_seen_is_never_weighed_against_the_wearers_word(gemini, learn, lapel_cloud):
    learn("Tom's car is red.")
    learn("Tom's car is blue.", provenance="seen")
    assert lapel_cloud("consolidate", "ada")["changes"] == []
    assert not gemini.calls_to("consolidation")


def test_it_runs_by_itself_at_night(learn, paired, monkeypatch):
    learn("Mia plays cello.", "Mia plays the cello.")
    tomorrow = datetime.now().astimezone() + timedelta(days=1)
    monkeypatch.setattr(worker, "_now", lambda: tomorrow)
    eventually(lambda: len(facts_after_sync(paired)) <= 1)
    assert facts_after_sync(paired) == ["Mia plays the cello."]
