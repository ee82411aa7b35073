"""A value that enters one device's vault leaves every replica."""

import re

import pytest

from lapel_cloud.ledger.backed_up import marking_backed_up
from lapel_edge.device import Device, evictions
from lapel_edge.intake.notes import remember
from lapel_edge.intake.recorder import record
from lapel_edge.journal import writes
from lapel_edge.life.reminders.records import reminders
from lapel_edge.sync.exchange import sync
from lapel_shared.memory import Memory, Resource
from tests.support.world import NOON, all_rows, in_cloud, note, pair

TRACE = re.compile(r".{0,40}zq[ -]?77.{0,40}")

ANNOUNCED = "The wifi password is zq77xw41"


def test_another_device_loses_it_too(paired, cloud, tmp_path):
    paired.set_passphrase("open sesame")
    with pair(Device(tmp_path / "other"), cloud, "ada") as other:
        record(other, note("Remind me to paint zq77xw41 on Friday at 9"), [])
        sync(other, wait=True)
        sync(paired, wait=True)
        record(other, note("Painted zq 77 xw 41 today"), [])
        remember(paired, ANNOUNCED)
        for device in (paired, other, paired):
            sync(device, wait=True)
        assert len(reminders(other)) == 1
        assert not TRACE.findall(all_rows(other.db) + all_rows(paired.db) + str(in_cloud(cloud)))

        record(other, note("Painted zq77xw41 again"), [])
        for device in (other, paired, other):
            sync(device, wait=True)
        assert not TRACE.findall(all_rows(other.db) + all_rows(paired.db) + str(in_cloud(cloud)))


@pytest.mark.parametrize("sealed", [False, True])
def test_evicted_text_is_scrubbed(paired, cloud, lapel, sealed):
    known = {"LAPEL_PASSPHRASE": "open sesame" if sealed else None}
    pages = [f"Clause {n} restates the terms of the lease at some length." for n in range(60)]
    record(paired, lease := document("\n".join([*pages, "The wall is zq77xw41."])), [])
    (paired.home / "settings.toml").write_text("[storage]\nbudget_mb = 0.001")
    lapel("sync", "--wait")
    with marking_backed_up(cloud.ledger):
        pass
    assert lapel("sync", "--wait")["evicted"] == 1

    lapel("remember", ANNOUNCED, env=known)
    evictions._values.clear()  # as when that command ends
    if sealed:
        lapel("sync", "--wait")
        assert len(evictions.scrubs_owed(paired.db)) == 1
    lapel("sync", "--wait", env=known)
    (held,) = (each for each in in_cloud(cloud) if each.get("id") == lease.id)
    assert "Clause 59" in held["content"]
    assert not TRACE.findall(str(in_cloud(cloud)))
    assert not evictions.scrubs_owed(paired.db)


def test_a_rescan_reaches_evicted_text(paired, cloud, lapel):
    writes.change(paired, [document("The hut is at 46.82134, 9.40771. " + "It is far. " * 60)])
    (paired.home / "settings.toml").write_text("[storage]\nbudget_mb = 0.001")
    lapel("sync", "--wait")
    with marking_backed_up(cloud.ledger):
        pass
    assert lapel("sync", "--wait")["evicted"] == 1
    assert lapel("rescan")["found"] == {"position": 1}
    lapel("sync", "--wait")
    assert "It is far" in str(in_cloud(cloud))
    assert "46.82" not in str(in_cloud(cloud))


def document(content):
    body = Resource(title="Lease", resource_type="text", content=content)
    return Memory(body=body, time=NOON, provenance="imported")
