from contextlib import closing, contextmanager

import pytest
import sqlalchemy as sa

from lapel_cloud.cloud import Cloud
from lapel_cloud.identity import load_identity
from lapel_cloud.ledger.backed_up import backed_up
from lapel_cloud.ledger.tables import metadata, users
from lapel_cloud.service.node import Ports, serving
from lapel_edge.device import Device
from lapel_edge.device.pairing import CloudUnreachable, load_pairing
from lapel_edge.journal import writes
from lapel_edge.manage.forgetting import forget
from lapel_edge.sync.exchange import sync
from lapel_shared.errors import LapelError
from tests.support.world import files_holding, in_cloud, note, pair

PHRASE = {"LAPEL_BACKUP_PASSPHRASE": "old oak"}


@pytest.fixture(autouse=True)
def quick_passphrases(monkeypatch):
    monkeypatch.setattr("lapel_cloud.tools.backup._MEMORY_BYTES", 1 << 16)


@contextmanager
def started(*devices):
    """A node on a new port, which these paired devices are told."""
    with closing(Cloud()) as node, serving(node, "127.0.0.1", Ports(0, 0), work=False) as ports:
        for device in devices:
            moved = load_pairing(device.db).model_dump() | {"address": f"127.0.0.1:{ports.grpc}"}
            device.db.set_state("pairing", moved)
        yield node


def send(device, text):
    writes.change(device, [memory := note(text)])
    sync(device)
    return memory


def held(cloud, user="ada"):
    return sorted(each["text"] for each in in_cloud(cloud, user))


def test_a_cloud_restored_elsewhere_serves_its_devices(
    database, device, lapel_cloud, tmp_path, monkeypatch
):
    with started() as cloud:
        kayak = send(pair(device, cloud, "ada"), "The kayak is red")
        send(device, "The lake was calm")
        path = lapel_cloud("backup", f"{tmp_path}/backups/", env=PHRASE)["path"]
        later = send(device, "The ferry was late")
        with cloud.ledger.open(cloud.ledger.accounts.find("ada")) as user_ledger:
            assert backed_up(user_ledger.rows, [kayak.id, later.id]) == [kayak.id]
    forget(device, [kayak])
    for secret in ((tmp_path / "cloud/master.key").read_text(), "PRIVATE KEY", "kayak"):
        assert not files_holding(secret, tmp_path / "backups")
    monkeypatch.setenv("LAPEL_CLOUD_HOME", str(tmp_path / "new"))
    monkeypatch.delenv("LAPEL_DATABASE_URL", raising=False)
    assert lapel_cloud("restore", path, env=PHRASE)["users"] == 1
    with started(device) as cloud:
        assert held(cloud) == ["The kayak is red", "The lake was calm"]
        sync(device)
        assert held(cloud) == ["The ferry was late", "The lake was calm"]


def test_restoring_in_place_is_careful_and_undoes_no_revocation(
    database, device, lapel_cloud, tmp_path
):
    path, bad = tmp_path / "b", tmp_path / "bad"
    with started() as cloud:
        send(pair(device, cloud, "ada"), "The kayak is red")
        assert "LAPEL_BACKUP_PASSPHRASE" in lapel_cloud.fails("backup", path)
        lapel_cloud("backup", path, env=PHRASE)
        send(device, "The lake was calm")
        assert "in use" in lapel_cloud.fails("restore", path, "--yes", env=PHRASE)
    bad.write_bytes(path.read_bytes()[:-1])
    assert "damaged" in lapel_cloud.fails("restore", bad, "--yes", env=PHRASE)
    assert "Wrong" in lapel_cloud.fails("restore", path, "-y", env=dict.fromkeys(PHRASE, "x"))
    assert "--yes" in lapel_cloud.run("restore", path, env=PHRASE).stderr
    assert "lake" in lapel_cloud.run("export", "ada").stdout
    fingerprint = lapel_cloud("renew-certificate", "--compromised", "--yes")["fingerprint"]
    lapel_cloud("restore", path, "--yes", env=PHRASE)
    with closing(Cloud()) as cloud:
        assert held(cloud) == ["The kayak is red"]
        assert load_identity(cloud.home).fingerprint == fingerprint
    assert lapel_cloud("devices", "ada")[0]["revoked"]


def test_a_revoked_device_is_shut_out_and_the_others_are_not(cloud, paired, lapel_cloud, tmp_path):
    with Device(tmp_path / "other") as other:
        pair(other, cloud, "ada")
        first, _ = lapel_cloud("devices", "ada")
        assert first["id"] in lapel_cloud.run("devices", "ada").stdout
        assert "Several" in lapel_cloud.fails("revoke", "ada", first["name"])
        lapel_cloud("invite", "bob")
        assert "No device" in lapel_cloud.fails("revoke", "bob", first["id"])
        lapel_cloud("revoke", "ada", first["id"][:6])
        with pytest.raises(LapelError, match="revoked"):
            sync(paired)
        send(other, "The lake was calm")
    assert [each["revoked"] for each in lapel_cloud("devices", "ada")] == [True, False]
    assert sync(pair(paired, cloud, "ada")).received == 1


def test_devices_survive_renewals_but_not_a_replaced_key(device, lapel_cloud, tmp_path):
    with Device(tmp_path / "other") as other:
        with started() as cloud:
            pair(device, cloud, "ada")
            first = load_identity(cloud.home)
        lapel_cloud("renew-certificate")
        with started() as cloud:
            pair(other, cloud, "ada")
        for _ in range(28):
            lapel_cloud("renew-certificate")
        assert "cannot be renewed" in lapel_cloud.fails("renew-certificate")
        assert first.key not in (tmp_path / "cloud/tls.pem").read_bytes()
        with started(device, other):
            send(device, "The lake was calm")
            assert sync(other).received == 1
    lapel_cloud("renew-certificate", "--compromised", "--yes")
    with started(device) as cloud:
        with pytest.raises(CloudUnreachable):
            sync(device)
        send(pair(device, cloud, "ada"), "The kayak is red")
        assert len(held(cloud)) == 2


def test_deleting_a_user_leaves_no_key_row_or_cache(cloud, paired, lapel_cloud, tmp_path):
    with Device(tmp_path / "other") as other:
        send(pair(other, cloud, "bob"), "The ferry was late")
    send(paired, "The lake was calm")
    assert held(cloud) == ["The lake was calm"]
    ada = cloud.ledger.accounts.find("ada")
    with cloud.ledger.db.transaction(writing=False) as connection:
        key = connection.scalar(sa.select(users.c.sealed_key).where(users.c.id == ada))
    assert "--yes" in lapel_cloud.run("delete-user", "ada").stderr
    assert "backup" in lapel_cloud.run("delete-user", "ada", "--yes").stdout
    with cloud.ledger.db.transaction(writing=False) as connection:
        rows = [connection.execute(table.select()).all() for table in metadata.sorted_tables]
    assert ada not in repr(rows)
    assert not list(cloud.home.glob(f"cache/{ada}*"))
    assert not any(key in file.read_bytes() for file in cloud.home.glob("ledger.db*"))
    with pytest.raises(LapelError, match="does not know"):
        sync(paired)
    lapel_cloud("invite", "ada")
    assert (held(cloud), held(cloud, "bob")) == ([], ["The ferry was late"])
