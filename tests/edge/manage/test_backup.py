import json
import threading
from datetime import timedelta
from types import SimpleNamespace

import pytest

from lapel_edge.device import Device, store_key
from lapel_edge.device.run_lock import sole_agent
from lapel_edge.intake.meetings import add_meeting
from lapel_edge.intake.transcripts import Line
from lapel_edge.life.places.track import Fix, add_track
from lapel_edge.life.upkeep import keep_up
from lapel_edge.manage.backup import nightly
from lapel_edge.manage.backup.saving import back_up
from lapel_edge.wearable.backup_loop import keep_backed_up
from tests.support.world import NOON, files_holding, note, pair

PHRASE = {"LAPEL_PASSPHRASE": "old oak"}


@pytest.fixture(autouse=True)
def quick_passphrases(monkeypatch):
    monkeypatch.setattr("lapel_edge.device.passphrase._MEMORY_BYTES", 1 << 16)


@pytest.fixture
def new(tmp_path):
    """The environment of a second device."""
    return {"LAPEL_HOME": str(tmp_path / "new"), **PHRASE}


@pytest.fixture
def saved(lapel, tmp_path):
    lapel("passphrase", env=PHRASE)
    lapel("remember", "My bank PIN is 482193. I am allergic to quinces")
    return tmp_path / lapel("backup", f"{tmp_path}/backups/")["path"]


def exported(lapel, env=PHRASE):
    result = lapel.run("export", "--reveal", env=env)
    assert result.exit_code == 0, result.output
    return result.stdout


def forget(lapel, word):
    (found,) = [each for each in lapel("list", "episodic") if word in each["text"]]
    lapel("forget", found["id"], "--yes")


def visit_the_office(lapel):
    with Device() as device:
        add_track(device, [Fix(NOON + timedelta(minutes=n), 38.73, -9.14) for n in range(20)])
    lapel("places", "name", lapel("places")[0]["id"], "Zebrawood")


def test_a_backup_made_unattended_restores_everything_elsewhere(lapel, saved, new, tmp_path):
    assert lapel("status")["backup_age_hours"] == 0
    lapel("restore", saved, env=new)
    assert exported(lapel, new) == exported(lapel)
    assert "482193" in exported(lapel, new)
    assert lapel("search", "quinces", env=new)
    key = json.loads((tmp_path / "device/store.key").read_text())["key"]
    assert not files_holding(key, saved.parent) + files_holding("quinces", tmp_path)
    assert not list(tmp_path.glob("*/backup.tmp"))


def test_a_backup_needs_a_passphrase_and_overwrites_no_other_file(lapel, tmp_path):
    assert "lapel passphrase" in lapel.fails("backup", tmp_path / "b")
    assert "not a backup" in lapel.fails("backup", tmp_path / "device/store.key", env=PHRASE)
    assert "Cannot write" in lapel.fails("backup", tmp_path / "absent/b")


def test_a_refused_restore_changes_nothing(lapel, saved, tmp_path):
    lapel("remember", "The lake was calm")
    before, whole, bad = exported(lapel), saved.read_bytes(), tmp_path / "bad"
    assert "--yes" in lapel.run("restore", saved, env=PHRASE).stderr
    assert "Wrong passphrase" in lapel.fails("restore", saved, "-y", env={"LAPEL_PASSPHRASE": "x"})
    with sole_agent(tmp_path / "device"):
        assert "running" in lapel.fails("restore", saved, "-y", env=PHRASE)
    with Device():
        assert "has the store open" in lapel.fails("restore", saved, "-y", env=PHRASE)
    flipped = [whole[:n] + bytes([whole[n] ^ 1]) + whole[n + 1 :] for n in (60, 600, 9000)]
    for damaged in (*flipped, whole[:-21], whole[:5000], whole[:30], whole + b"x"):
        bad.write_bytes(damaged)
        assert "damaged" in lapel.fails("restore", bad, "-y", env=PHRASE)
    for content, why in ((b"", "not a backup"), (whole.replace(b" 1\n", b" 2\n", 1), "later")):
        bad.write_bytes(content)
        assert why in lapel.fails("restore", bad, "-y", env=PHRASE)
    assert exported(lapel) == before


def test_each_backup_opens_with_the_passphrase_of_its_day(lapel, saved, new, tmp_path):
    lapel("passphrase", "--locked-mode", env=PHRASE | {"LAPEL_NEW_PASSPHRASE": "new elm"})
    changed = {"LAPEL_PASSPHRASE": "new elm"}
    lapel("backup", later := tmp_path / "later", env=changed)
    assert "Wrong passphrase" in lapel.fails("restore", saved, env=new | changed)
    assert "Wrong passphrase" in lapel.fails("restore", later, env=new)
    for file, env in ((saved, new), (later, new | changed)):
        lapel("restore", file, "--yes", env=env)
        assert "482193" in exported(lapel, env)
    assert store_key.is_wrapped(tmp_path / "new")
    assert "may be back" in lapel.run("restore", saved, "--yes", env=new).stderr
    assert store_key.is_wrapped(tmp_path / "new")


def test_a_damaged_store_is_restored_over(lapel, saved, tmp_path):
    (tmp_path / "device/store.db").write_bytes(b"x" * 9000)
    assert "--yes" in lapel.run("restore", saved, env=PHRASE).stderr
    lapel("restore", saved, "--yes", env=PHRASE)
    assert "482193" in exported(lapel)


def test_what_was_forgotten_here_stays_forgotten(lapel, saved):
    visit_the_office(lapel)
    lapel("backup", saved)
    forget(lapel, "quinces")
    lapel("places", "forget", "Zebrawood", "--yes")
    lapel("restore", saved, "--yes", env=PHRASE)
    assert exported(lapel) == ""


def test_sync_brings_a_restored_device_up_to_date(lapel, cloud, saved, new):
    with Device() as device:
        pair(device, cloud, "ada")
    lapel("backup", saved)  # with the note still in the outbox
    lapel("sync", "--wait")
    forget(lapel, "quinces")
    lapel("remember", "The lake was calm")
    lapel("sync", "--wait")
    assert lapel("restore", saved, env=new)["paired"]
    lapel("sync", "--wait", env=new)
    assert "The lake was calm" in (held := exported(lapel, new))
    assert "quinces" not in held
    assert "482193" not in held


def test_a_backup_is_one_instant_without_pictures(lapel, device, new, tmp_path):
    device.set_passphrase("old oak")
    device.outbox.add(device.store.apply([note("A sign")]), "capture", bytes(3_000_000))
    device.db.rows("INSERT INTO unread_frames VALUES ('', '', 0, ?)", bytes(3_000_000))
    started, stop = threading.Event(), threading.Event()

    def write_pairs():
        with Device() as other:
            while not stop.wait(0.002):
                other.store.apply([note("One"), note("Two")])
                started.set()

    writer = threading.Thread(target=write_pairs)
    writer.start()
    started.wait(30)
    try:
        path = back_up(device, tmp_path / "b")
    finally:
        stop.set()
        writer.join()
    assert path.stat().st_size < 3_000_000
    assert lapel("restore", path, env=new)["memories"] % 2 == 1
    assert lapel("status", env=new)["pictures_waiting"] == 0
    assert device.outbox.pictures() == 1


def test_nightly_backups_keep_the_last_few_and_report_failure(lapel, saved, new, tmp_path):
    folder = tmp_path / "stick"
    (tmp_path / "device/settings.toml").write_text(f'[backup]\nfolder = "{folder}"\nkeep = 2\n')
    with Device() as device:
        reports, waits = {}, iter([False, True])
        stopping = SimpleNamespace(wait=lambda _: next(waits))
        board = SimpleNamespace(stopping=stopping, now=lambda: NOON, report=reports.__setitem__)
        keep_backed_up(board, device)
        assert "Cannot write" in reports["backup"]
        assert "Cannot write" in lapel.run("status").stdout
        folder.mkdir()
        (folder / "mine.backup").touch()
        for hours in (0, 1, 14, 16, 40):
            assert not nightly.back_up_if_due(device, NOON + timedelta(hours=hours))
    kept = sorted(folder.iterdir())
    assert [path.stem[-4:] for path in kept] == ["0311", "0312", "mine"]
    assert lapel("status")["backup_problem"] is None
    lapel("restore", kept[1], env=new)
    assert "keep = 2" in (tmp_path / "new/settings.toml").read_text()


@pytest.fixture
def export(lapel, saved, tmp_path):
    visit_the_office(lapel)
    for day, text in enumerate(
        ("I live in Porto", "I live in Braga", "Mara's email is mara@example.com"), 10
    ):
        lapel("remember", text, "--at", f"2026-03-{day}T12:05")
    lapel("remember", "Remind me to water the fern tomorrow at 9am")
    with Device() as device:
        said = ("We decided to ship in May.", "I will send the budget by Friday.")
        lines = [Line("", None, "Mara", text) for text in said]
        add_meeting(device, lines, "Launch", NOON + timedelta(days=5))
        keep_up(device)
    (path := tmp_path / "export.jsonl").write_text(exported(lapel))
    return path


def test_an_export_round_trips_once(lapel, export, new):
    lines = [json.loads(line) for line in export.read_text().splitlines()]
    assert {"core", "place", "position", "reminder", "meeting"} <= {e["type"] for e in lines}
    assert any(each.get("superseded_by") for each in lines)
    lapel("import", export, env=new)
    assert sorted(exported(lapel, new).splitlines()) == sorted(export.read_text().splitlines())
    pending = lapel("status", env=new)["pending"]
    again = lapel("import", export, env=new)
    assert {name for name, number in again.items() if number} == {"known"}
    assert lapel("status", env=new)["pending"] == pending > 0


def test_an_import_brings_back_nothing_forgotten(lapel, export):
    forget(lapel, "quinces")
    forget(lapel, "fern")
    lapel("places", "forget", "Zebrawood", "--yes")
    before = exported(lapel)
    assert lapel("import", export)["forgotten"] > 2
    assert exported(lapel) == before


def test_imported_text_passes_the_guard_and_a_bad_line_stops_all(lapel, tmp_path):
    path, line = tmp_path / "lines", json.dumps(note("My bank PIN is 771204").as_dict())
    for bad in ("{", "[]", '{"type": "core"}', line.replace("bank", "\\ud800")):
        path.write_text(f"{line}\n{bad}\n")
        assert "Line 2" in lapel.fails("import", path)
    assert exported(lapel) == ""
    path.write_text(line)
    assert [lapel("import", path)["memories"] for _ in range(2)] == [1, 0]
    assert "771204" not in lapel.run("export").stdout
    assert exported(lapel).count("771204") == 1
