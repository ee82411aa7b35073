"""The device's budget, a full outbox, a full disk and a wrong clock."""

import json
import os
import subprocess
import time
from datetime import timedelta

import pytest

from lapel_cloud.ledger.backed_up import marking_backed_up
from lapel_edge.device import Device, space
from lapel_edge.device.pairing import load_pairing
from lapel_edge.intake.notes import remember
from lapel_edge.intake.recorder import record
from lapel_edge.journal import writes
from lapel_edge.sync.exchange import sync
from lapel_edge.wearable import clock_watcher
from tests.support.world import all_rows, in_cloud, note, texts

LAST_PAGE = "The boiler is serviced by Quillfeather."


@pytest.fixture
def lease(paired, lapel, tmp_path):
    pages = [f"Clause {n} restates the terms of the lease at some length." for n in range(60)]
    (tmp_path / "lease.md").write_text("\n".join(["# Lease", *pages, LAST_PAGE]))
    lapel("add", tmp_path / "lease.md")
    lapel("remember", "I am allergic to sesame. My PIN is 482193.")
    (paired.home / "settings.toml").write_text("[storage]\nbudget_mb = 0.001")
    return lapel("list", "resource")[0]["id"]


@pytest.fixture
def evicted(lease, lapel, cloud):
    lapel("sync", "--wait")
    with marking_backed_up(cloud.ledger):
        pass
    assert lapel("sync", "--wait")["evicted"] == 1
    return lease


def test_nothing_is_evicted_until_the_cloud_has_backed_it_up(lease, lapel, cloud):
    with marking_backed_up(cloud.ledger):
        assert lapel("sync", "--wait")["evicted"] == 0
    assert lapel("sync", "--wait")["evicted"] == 0
    assert lapel("status")["over_budget"]


@pytest.mark.parametrize(
    "command",
    [
        ("show",),
        ("export",),
        ("search", "who services the boiler"),
        ("ask", "Who services the boiler?"),
    ],
)
def test_an_evicted_body_comes_back_on_demand(evicted, paired, lapel, command):
    assert "quillfeather" not in all_rows(paired.db)
    assert lapel("list", "core") and lapel("list", "vault")
    arguments = (*command, evicted) if command == ("show",) else command
    assert "Quillfeather" in lapel.run(*arguments).stdout


def test_an_edit_or_a_refill_of_an_evicted_memory_wipes_nothing(evicted, paired, cloud):
    stub = paired.store.get(evicted)
    retitled = stub.edited(body=stub.body.model_copy(update={"title": "Tenancy"}))
    with paired.db.writing():
        writes.change(paired, [retitled])
    paired.outbox.offer_everything()
    sync(paired, wait=True)
    (held,) = [each for each in in_cloud(cloud) if each["id"] == evicted]
    assert (held["title"], LAST_PAGE in held["content"]) == ("Tenancy", True)


def test_forgetting_a_name_reaches_evicted_text(evicted, lapel, cloud):
    assert evicted in lapel("forget", "--about", "Quillfeather", "--yes")["forgotten"]
    lapel("sync", "--wait")
    assert "Quillfeather" not in str(in_cloud(cloud))


def test_with_the_cloud_down_the_rest_is_still_searched(evicted, paired, lapel):
    paired.db.set_state("pairing", load_pairing(paired.db).model_dump() | {"token": "revoked"})
    result = lapel.run("search", "sesame", "--json")
    assert json.loads(result.stdout)["hits"]
    assert "not searched" in result.stderr
    assert lapel.fails("show", evicted)


def test_a_full_outbox_sheds_old_ambient_pictures_and_no_text(device, lapel, caplog):
    (device.home / "settings.toml").write_text("[storage]\noutbox_mb = 0.0025")
    with Device() as device:
        record(device, note("deliberate"), [], picture=b"d" * 1000)
        for number in range(5):
            record(
                device, note(f"ambient {number}"), [], picture=bytes([number]) * 1000, ambient=True
            )
        kept = [picture[0] for picture in device.db.column("SELECT picture FROM outbox") if picture]
    assert kept == [ord("d"), 3, 4]
    assert "shed" in caplog.text
    assert (lapel("status")["pending"], lapel("status")["pictures_shed"]) == (6, 3)


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=12m", "tmpfs", disk]
    if not os.environ.get("CI"):
        pytest.skip("mounts a small disk, which only CI does")
    subprocess.run(mount, check=True)
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def test_a_full_disk_is_named_leaves_the_store_readable_and_passes(small_disk, lapel, monkeypatch):
    monkeypatch.setenv("LAPEL_HOME", str(small_disk / "home"))
    lapel("remember", "The kayak is red")
    (small_disk / "filler").write_bytes(bytes(space.free_bytes(small_disk)))

    complaint = lapel.fails("remember", "-", input="好" * 190_000)
    assert "disk is full" in complaint
    assert "kayak" in lapel("search", "kayak", "--method", "bm25")["hits"][0]["text"]
    assert "Free some space" in lapel.run("status").stdout

    (small_disk / "filler").unlink()
    lapel("remember", "The lake was calm")
    with Device() as device:
        assert device.db.column("PRAGMA integrity_check") == ["ok"]
        assert texts(device.store, "episodic") == ["The kayak is red", "The lake was calm"]


def test_captures_under_a_wrong_clock_are_moved_once_it_is_set(paired, cloud, monkeypatch):
    earlier = remember(paired, "Before the boot")
    keeper = clock_watcher.ClockWatcher(paired)
    during = remember(paired, "Mia's email is mia@example.com")
    dated = remember(paired, "A note given its time", paired.now() - timedelta(days=3))
    sync(paired, wait=True)
    real, jump = time.time, timedelta(days=40)

    with monkeypatch.context() as patch:
        patch.setattr(clock_watcher.time, "time", lambda: real() + jump.total_seconds())
        keeper.check()
        keeper.check()
    sync(paired, wait=True)

    true = during.time + jump
    assert [m.time for m in paired.store.get_many(m.id for m in (earlier, during, dated))] == [
        earlier.time,
        true,
        dated.time,
    ]
    assert next(paired.store.memories(["vault"])).time == true
    assert f"{true:%Y-%m-%d}" in str([each["time"] for each in in_cloud(cloud)])
