import re
import urllib.error
import urllib.request
from contextlib import closing, contextmanager
from functools import partial

import grpc
import pytest
import sqlalchemy as sa
from grpc_health.v1 import health_pb2, health_pb2_grpc

from lapel_cloud.cloud import Cloud
from lapel_cloud.service.node import Ports, serving
from lapel_cloud.settings import Settings
from lapel_edge.device import Device
from lapel_edge.device.pairing import require_pairing
from lapel_edge.sync.exchange import sync
from lapel_edge.sync.link import connect
from lapel_proto.v1 import sync_pb2 as pb
from lapel_proto.v1.sync_pb2_grpc import SyncStub
from lapel_shared.errors import LapelError
from lapel_shared.formats import wire
from lapel_shared.system.ids import new_id
from lapel_shared.system.rate_limit import RateLimit
from tests.support.world import in_cloud, note, overhear, pair

STATUS = health_pb2.HealthCheckResponse


@contextmanager
def limited_node(**limits):
    with (
        closing(Cloud(settings=Settings(limits=limits))) as node,
        serving(node, "127.0.0.1", Ports(0, 0), work=False) as node.ports,
    ):
        yield node


def get(node, path):
    with urllib.request.urlopen(f"http://127.0.0.1:{node.ports.http}{path}") as reply:
        return reply.read().decode()


def test_an_allowance_is_spent_at_once_comes_back_evenly_and_forgets_the_idle():
    now = 0
    allowance = RateLimit(6, lambda: now)
    assert [allowance.take(b"a") for _ in range(8)] == [0] * 6 + [10, 10]
    assert allowance.take(b"b") == 0
    now = 10
    assert [allowance.take(b"a") for _ in range(2)] == [0, 10]
    now = 1000
    assert [allowance.take(b"a") for _ in range(7)] == [0] * 6 + [10]
    assert len(allowance) == 1


def test_a_backlog_over_the_limit_waits_and_gets_through(device, monkeypatch):
    monkeypatch.setattr("lapel_shared.system.rate_limit._MINUTE", 2)
    notes = [note(f"Note {number}") for number in range(2)] + [note("Long " * 400_000)]
    with limited_node(calls_per_minute=1) as node:
        pair(device, node, "ada")
        with connect(require_pairing(device.db)) as link:
            for each in notes:
                pieces = [pb.PushRequest(change=piece) for piece in wire.pack(each)]
                requests = [pb.PushRequest(batch_id=new_id(), following=len(pieces)), *pieces]
                push = partial(SyncStub(link.channel).Push, metadata=link.credentials, timeout=60)
                try:
                    push(iter(requests))
                except grpc.RpcError as error:  # gRPC's retry can lose the race for a stream's end
                    assert "cut short" in error.details()
                    push(iter(requests))
            pulled = SyncStub(link.channel).Pull(pb.PullRequest(), metadata=link.credentials)
            assert list(pulled)[-1].summary.cursor.position == 3
        assert 'code="RESOURCE_EXHAUSTED",method="Push"' in get(node, "/metrics")


def test_one_device_over_its_limit_does_not_hold_up_another(device, tmp_path):
    with limited_node(calls_per_minute=1) as node, Device(tmp_path / "other") as other:
        for each in (device, other):
            with connect(require_pairing(pair(each, node, "ada").db)) as link:
                list(SyncStub(link.channel).Pull(pb.PullRequest(), metadata=link.credentials))
        assert "RESOURCE_EXHAUSTED" not in get(node, "/metrics")


def test_pairing_attempts_are_limited(device):
    with limited_node(pairings_per_minute=1) as node:
        pair(device, node, "ada")
        with pytest.raises(LapelError, match=r"pairing attempts a minute.*try again in \d+ s"):
            pair(device, node, "ada")


def test_metrics_count_calls_and_hold_nothing_of_a_user(cloud, paired):
    overhear(paired, "Zebedee: The marmalade is in the cellar.")
    sync(paired, wait=True)
    with connect(require_pairing(paired.db)) as link, pytest.raises(grpc.RpcError):
        link.channel.unary_unary("/lapel.v1.Sync/Marmalade")(b"")
    text = get(cloud, "/metrics")
    assert in_cloud(cloud)
    assert 'lapel_calls_total{code="OK",method="Pair"} 1.0' in text
    assert 'lapel_open_batches{stage="waiting"} 0.0' in text
    assert set(re.findall(r'(\w+)="', text)) == {"code", "method", "le", "stage"}
    assert not re.search(r"\bada\b|zebedee|marmalade", text, re.IGNORECASE)


def test_health_follows_the_ledger_and_the_shutdown(device, monkeypatch):
    def broken(**_):
        raise sa.exc.OperationalError("", None, OSError("gone"))

    monkeypatch.setattr("lapel_cloud.service.health._CHECK_SECONDS", 0.02)
    monkeypatch.setattr("lapel_cloud.service.node._GRACE_SECONDS", 0.5)
    running = limited_node()
    node = running.__enter__()
    with connect(require_pairing(pair(device, node, "ada").db)) as link:
        try:
            stub = health_pb2_grpc.HealthStub(link.channel)
            watched = stub.Watch(health_pb2.HealthCheckRequest(), timeout=60)
            assert next(watched).status == STATUS.SERVING
            with monkeypatch.context() as outage:
                outage.setattr(node.ledger.db, "transaction", broken)
                assert next(watched).status == STATUS.NOT_SERVING
                assert "lapel_ledger_up 0.0" in get(node, "/metrics")
                with pytest.raises(urllib.error.HTTPError, match="503"):
                    get(node, "/healthz")
            assert next(watched).status == STATUS.SERVING
            request = health_pb2.HealthCheckRequest(service="lapel.v1.Sync")
            assert stub.Check(request).status == STATUS.SERVING
        finally:
            running.__exit__(None, None, None)
        assert next(watched).status == STATUS.NOT_SERVING
