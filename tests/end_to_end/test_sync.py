import shutil
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import grpc
import pytest

from lapel_cloud.identity import make_invite
from lapel_edge.device import Device
from lapel_edge.device.outbox import Outbox
from lapel_edge.device.pairing import load_pairing
from lapel_edge.intake.notes import remember
from lapel_edge.journal import writes
from lapel_edge.manage.forgetting import forget
from lapel_edge.sync import link
from lapel_edge.sync.exchange import sync
from lapel_edge.tools.demo.local_cloud import LocalCloud
from lapel_proto.v1 import sync_pb2 as pb
from lapel_proto.v1.sync_pb2_grpc import SyncStub
from lapel_shared.errors import LapelError
from lapel_shared.memory import Core, Memory, Resource
from lapel_shared.system.ids import new_id
from tests.support.world import NOON, all_rows, in_cloud, pair, texts


@pytest.fixture
def second(cloud, tmp_path):
    with Device(tmp_path / "second") as device:
        yield pair(device, cloud, "ada")


def test_the_node_reports_its_health(cloud):
    with urllib.request.urlopen(f"http://127.0.0.1:{cloud.ports.http}/healthz") as reply:
        assert reply.status == 200


def test_four_types_travel_and_two_stay(paired, second, cloud):
    remember(paired, "I live in Leeds. My PIN is 482193.", NOON)
    remember(paired, "To make tea: boil water, add the leaves, then wait three minutes", NOON)
    assert paired.outbox.pending() == 2
    assert sync(paired, wait=True).pending == 0
    sync(second, wait=True)

    assert {each["type"] for each in in_cloud(cloud)} == {"episodic", "semantic", "procedural"}
    assert sorted(texts(second.store)) == sorted(
        texts(paired.store, "episodic", "semantic", "procedural")
    )
    assert {memory.time for memory in second.store.memories()} == {NOON}
    assert "not in this device's vault" in second.vault.fill(" ".join(texts(second.store)))


def test_a_resend_after_a_lost_acknowledgement_is_stored_once(paired, cloud, monkeypatch):
    remember(paired, "The lake was calm")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(Outbox, "mark", lambda *_, **__: 1 / 0)
        sync(paired)
    sync(paired, wait=True)
    assert [each["text"] for each in in_cloud(cloud)] == ["The lake was calm"]


def test_forgetting_reaches_every_replica_and_beats_an_edit(paired, second, cloud):
    source = remember(paired, "Zorblat is my dentist")
    sync(paired, wait=True)
    sync(second, wait=True)
    assert "Zorblat" in str(in_cloud(cloud))
    with second.db.writing():
        writes.change(second, [source.edited()])

    forget(paired, [source])
    for device in (paired, second):
        sync(device, wait=True)

    assert in_cloud(cloud) == []
    with cloud.replicas.open(cloud.ledger.accounts.find("ada")) as cache:
        for db in (paired.db, second.db, cache.db):
            assert "orblat" not in all_rows(db)


def test_a_forgotten_fact_does_not_come_back_from_its_source(paired, cloud):
    remember(paired, "Mia plays cello")
    forget(paired, list(paired.store.memories(["semantic"])))
    sync(paired, wait=True)
    assert [each["type"] for each in in_cloud(cloud)] == ["episodic"]
    assert texts(paired.store, "semantic") == []


def test_the_newer_fact_holds_whichever_arrives_first(paired, second):
    remember(paired, "I moved to Porto", NOON + timedelta(days=30))
    remember(second, "I live in Leeds", NOON)
    for device in (paired, second, paired):
        sync(device, wait=True)
    for device in (paired, second):
        (current,) = texts(device.store, "semantic")
        assert "Porto" in current
        assert "Leeds" in texts(device.store, "semantic", history=True)[0]


def test_a_memory_over_the_message_limit_travels(paired, second):
    body = Resource(title="Big", resource_type="text", content="x" + " " * (5 << 20) + "y")
    big = Memory(body=body, time=NOON, provenance="imported")
    with paired.db.writing():
        writes.change(paired, [big])
    sync(paired, wait=True)
    sync(second, wait=True)
    assert second.store.get(big.id) == big


def test_users_uploading_at_once_stay_apart(cloud, tmp_path):
    def live(user):
        with Device(tmp_path / user) as device:
            pair(device, cloud, user)
            for number in range(5):
                remember(device, f"{user} walked {number} miles")
                sync(device)
            sync(device, wait=True)
            return texts(device.store)

    make_invite(cloud, "ada")
    with ThreadPoolExecutor() as pool:
        held = dict(zip(["ada", "bob"], pool.map(live, ["ada", "bob"]), strict=True))
    for user, on_device in held.items():
        everywhere = on_device + [each["text"] for each in in_cloud(cloud, user)]
        assert len(everywhere) == 10
        assert all(text.startswith(user) for text in everywhere)


def test_invites_work_once_and_only_with_their_own_server(cloud, lapel):
    invite = make_invite(cloud, "ada")
    forged = invite.model_copy(update={"fingerprint": "0" * 64})
    assert "not the one that made this invite" in lapel.fails("pair", forged)
    assert "not a whole invite" in lapel.fails("pair", str(invite)[:-20])
    assert lapel("pair", invite)["user"] == "ada"
    assert "was used" in lapel.fails("pair", invite)
    assert "holds the memories of 'ada'" in lapel.fails("pair", make_invite(cloud, "bob"))


def test_the_cloud_refuses_strangers_plain_text_and_core_memory(paired):
    pairing = load_pairing(paired.db)
    with (
        pytest.raises(LapelError, match="does not know this device"),
        link.connect(pairing.model_copy(update={"token": "guess"})) as stranger,
    ):
        list(SyncStub(stranger.channel).Pull(pb.PullRequest(), metadata=stranger.credentials))
    with pytest.raises(grpc.RpcError), grpc.insecure_channel(pairing.address) as plain:
        SyncStub(plain).Pair(pb.PairRequest(), timeout=5)
    core = Memory(body=Core(block="human", line="x"), time=NOON, provenance="wearer")
    change = pb.Change(record=core.to_json().encode())
    requests = [pb.PushRequest(batch_id=new_id()), pb.PushRequest(change=change)]
    with pytest.raises(LapelError, match="stay on the device"), link.connect(pairing) as known:
        SyncStub(known.channel).Push(iter(requests), metadata=known.credentials)


def test_an_outage_and_a_restored_cloud_lose_nothing(lapel, tmp_path):
    home, backup = tmp_path / "cloud", tmp_path / "backup"
    assert "lapel pair" in lapel.fails("sync")
    with LocalCloud(home) as cloud:
        lapel("pair", cloud.invite("ada"))
        cloud.stop()
        shutil.copytree(home, backup)
        lapel("remember", "The lake was calm")
        assert "Cannot reach the cloud" in lapel.fails("sync", "--wait")
        assert lapel("status")["pending"] == 1

        cloud.start()
        assert lapel("sync", "--wait")["pending"] == 0
        cloud.stop()
        shutil.rmtree(home)
        shutil.copytree(backup, home)

        cloud.start()
        lapel("sync", "--wait")
        assert [each["text"] for each in cloud.export("ada")] == ["The lake was calm"]
