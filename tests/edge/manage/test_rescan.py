import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from lapel_edge.device import guard_version
from lapel_edge.intake.notes import remember
from lapel_edge.intake.recorder import record
from lapel_edge.journal import writes
from lapel_edge.manage import rescanning
from lapel_shared.memory import Episodic, Memory, Resource
from tests.formats.make_fixture import PASSPHRASE
from tests.support.world import NOON, note, texts


def line(text, position):
    body = Episodic(event_type="speech", summary=text, actor="Ana")
    return Memory(body=body, time=NOON, provenance="overheard", thread="t", position=position)


@pytest.fixture
def old(device):
    """As a guard that found nothing would have left it."""
    hut = Resource(title="Hut", resource_type="table", content="lat | lon\n46.8213 | 9.4077")
    for memory in (
        note("Remind me to try 48 21 93 on Friday at 9"),
        note("My bike lock PIN is 482193"),
        note("The lake was calm"),
        line("What's the PIN?", 0),
        line("seven three nine one", 1),
    ):
        record(device, memory, [])
    writes.change(device, [Memory(body=hut, time=NOON, provenance="imported")])
    device.db.drop_state("guard_version")
    return device


def test_a_rescan_vaults_what_was_missed_once(old, lapel):
    before = texts(old.store)
    planned = lapel("rescan", "--dry-run")
    assert texts(old.store) == before
    assert "lapel rescan" in lapel.run("status").stdout

    done = lapel("rescan")
    assert done["found"] == planned["found"]
    assert sum(done["found"].values()) == 3
    assert done["changed"] == planned["changed"]
    exported = lapel.run("export").stdout
    assert not [each for each in ("482193", "48 21", "seven", "46.82") if each in exported]
    entries = lapel("list", "vault", "--reveal")
    values = {each["value"].replace(" ", "") for each in entries}
    assert values == {"482193", "7391", "46.8213,9.4077"}
    assert any("bike lock PIN" in each["caption"] for each in entries)
    assert not lapel("status")["rescan_due"]
    assert lapel("rescan")["changed"] == []


def test_an_interrupted_rescan_goes_on_where_it_was(old, monkeypatch):
    monkeypatch.setattr(rescanning, "_BETWEEN_MARKS", 1)

    @contextmanager
    def impatient(label, total):
        def advance(_):
            assert not old.db.conn.in_transaction
            if guard_version.reached(old.store) >= 3:
                raise KeyboardInterrupt

        yield advance

    with pytest.raises(KeyboardInterrupt):
        rescanning.rescan(old, progress=impatient)
    assert rescanning.is_due(old)
    whole = rescanning.rescan(old, dry_run=True).scanned
    assert rescanning.rescan(old).scanned == whole - 3
    assert not [each for each in ("482193", "48 21", "seven") if each in str(texts(old.store))]
    assert not rescanning.is_due(old)


def test_an_ordinary_word_stays_in_older_notes(device):
    record(device, note("Walked 5000 steps"), [])
    remember(device, "My PIN is 5000")
    assert not rescanning.is_due(device)
    assert not rescanning.rescan(device).changed


def test_a_released_store_asks_for_a_rescan_and_loses_nothing(lapel, tmp_path):
    with zipfile.ZipFile(Path(__file__).parents[2] / "formats" / "c922652.zip") as archive:
        archive.extractall(tmp_path)
    assert lapel("status")["rescan_due"]
    assert lapel("rescan", "--dry-run")["sealed"]
    assert "Wrong passphrase" in lapel.fails("rescan", env={"LAPEL_PASSPHRASE": "nope"})
    done = lapel("rescan", env={"LAPEL_PASSPHRASE": PASSPHRASE})
    assert (done["changed"], done["sealed"]) == ([], 0)
    assert not lapel("status")["rescan_due"]


def test_a_position_that_is_no_secret_stays_in_the_text(lapel, tmp_path):
    (tmp_path / "hut.md").write_text("The hut is at 46.82134, 9.40771.")
    lapel("add", tmp_path / "hut.md")
    lapel("not-secret", lapel("list", "vault")[0]["id"], "--yes")
    assert lapel("rescan")["changed"] == []
    assert "46.82134, 9.40771" in lapel("list", "resource")[0]["content"]
