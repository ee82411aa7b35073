import pytest

from lapel_cloud.tools.bench.scratch import _on_loopback
from lapel_cloud.tools.bench.simulated import judge
from lapel_shared.errors import BadInput
from tests.support.postgres import Postgres
from tests.support.world import fact, note


def test_a_small_load_survives_the_killing_of_a_node(lapel_cloud, tmp_path):
    Postgres()  # skips the test where there is none; the benchmark starts its own
    (run,) = lapel_cloud("bench", "load", "--devices", 4, "--batches", 3, "--interval", 1)
    assert (run["batches"], run["memories_sent"]) == (12, 240)
    assert [run[fault] for fault in ("lost", "doubled", "crossed", "unfinished")] == [0] * 4
    assert run["failovers"] and run["memories_derived"] and run["node_cpu_ms_per_batch"]
    assert not (tmp_path / "cloud").exists()


def test_the_judge_sees_each_kind_of_fault():
    mine, also_mine, theirs = note("Mine"), note("Also mine"), note("Theirs")
    sent = {each.id: each for each in (mine, also_mine)}

    def faults(*reading, proposed=()):
        return dict(+judge(sent, [reading], proposed))

    assert faults(mine, also_mine, fact("Drawn", mine)) == {}
    assert faults(mine) == {"lost": 1}
    assert faults(mine, also_mine.rewritten(str.upper)) == {"lost": 1}
    assert faults(mine, also_mine, mine) == {"doubled": 1}
    assert faults(mine, also_mine, theirs, fact("Drawn", mine, theirs)) == {"crossed": 2}
    assert faults(mine, also_mine, proposed=[fact("Drawn", theirs)]) == {"crossed": 1}


def test_only_loopback_is_accepted_for_the_database():
    for url in ("postgresql:///scratch", "postgresql://127.0.0.1/scratch?port=1", "sqlite://", "x"):
        with pytest.raises(BadInput, match=r"127\.0\.0\.1"):
            _on_loopback(url)
    assert _on_loopback("postgres://localhost/scratch").query == {"hostaddr": "127.0.0.1"}
