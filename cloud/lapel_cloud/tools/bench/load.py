"""Simulated devices against two nodes on PostgreSQL, one of which is killed midway."""

import math
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import sqlalchemy as sa

from lapel_cloud.ledger.inbox import OPEN
from lapel_cloud.ledger.tables import batches
from lapel_cloud.tools.bench.cluster import Cluster, two_nodes
from lapel_cloud.tools.bench.scratch import scratch_database
from lapel_cloud.tools.bench.simulated import SimulatedDevice
from lapel_shared.system.progress import Advance, Progress, silently

FAULTS = ("lost", "doubled", "crossed", "unfinished")
_MOST_DRAINING_SECONDS = 180


def bench_load(
    count: int, rounds: int, interval: float, database: str | None, progress: Progress = silently
) -> dict[str, float]:
    """`count` users, whose one device each sends `rounds` batches, `interval` seconds apart."""
    with (
        tempfile.TemporaryDirectory(prefix="lapel-load-") as folder,
        scratch_database(database) as url,
        two_nodes(Path(folder), url, takeover_seconds=max(2, interval / 2)) as cluster,
    ):
        devices = [_paired(cluster, number) for number in range(count)]
        warmers = [_paired(cluster, count + number) for number in range(2)]
        for warmer in warmers:  # a node's first batch pays for imports
            warmer.sync_a_batch()
        _drain(cluster)
        idle = _idle_cores(cluster, interval / 5)

        meters = (cluster.node_cpu_seconds, cluster.database_cpu_seconds, cluster.lasting_bytes)
        before, started = [meter() for meter in meters], time.monotonic()
        with progress(f"{count} devices", count * rounds) as advance:
            both_lived = _drive(cluster, devices, rounds, interval, advance)
        draining = _drain(cluster)
        seconds, total = time.monotonic() - started, count * rounds
        nodes, postgres, stored = (meter() - was for meter, was in zip(meters, before, strict=True))
        memory = max(node.memory_bytes() for node in cluster.nodes)
        # Polling goes on whatever the load, and would count against the smaller run's few batches.
        idling = idle * both_lived + _idle_cores(cluster, interval / 5) * (seconds - both_lived)

        faults = _faults(cluster, devices, warm_up_batches=len(warmers))
        pushes = [each for device in devices for each in device.push_seconds]
        pulls = [each for device in devices for each in device.pull_seconds]
        return {
            "devices": count,
            "batches": total,
            "memories_sent": sum(len(device.sent) for device in devices),
            "memories_derived": sum(bool(m.sources) for each in devices for m in each.pulled),
            **{name: faults[name] for name in FAULTS},
            "failovers": sum(device.failovers for device in devices),
            "sent_twice": sum(device.repeats for device in devices),
            "push_p50_ms": round(1000 * _percentile(pushes, 50)),
            "push_p95_ms": round(1000 * _percentile(pushes, 95)),
            "pull_p95_ms": round(1000 * _percentile(pulls, 95)),
            "node_cpu_ms_per_batch": round(1000 * nodes / total, 1),
            "database_cpu_ms_per_batch": round(1000 * postgres / total, 1),
            "cpu_ms_per_batch_above_idle": round(1000 * (nodes + postgres - idling) / total, 1),
            "idle_cpu_ms_per_second": round(1000 * idle, 1),
            "sent_bytes_per_batch": sum(device.sent_bytes for device in devices) // total,
            "stored_bytes_per_batch": round(stored / total),
            "node_memory_mb": memory // 10**6,
            "seconds": round(seconds, 1),
            "draining_seconds": round(draining, 1),
        }


def _paired(cluster: Cluster, number: int) -> SimulatedDevice:
    device = SimulatedDevice(number, cluster.addresses, cluster.certificate)
    device.pair(cluster.ledger.accounts.invite(f"user {number}"))
    return device


def _idle_cores(cluster: Cluster, seconds: float) -> float:
    before = cluster.node_cpu_seconds() + cluster.database_cpu_seconds()
    time.sleep(seconds)
    return (cluster.node_cpu_seconds() + cluster.database_cpu_seconds() - before) / seconds


def _drive(
    cluster: Cluster,
    devices: Sequence[SimulatedDevice],
    rounds: int,
    interval: float,
    advance: Advance,
) -> float:
    """Devices are spread over the interval. Returns the seconds until the first node's death."""
    started, stopping = time.monotonic(), threading.Event()

    def live(number: int) -> None:
        for turn in range(rounds):
            if stopping.wait(started + interval * (turn + number / count) - time.monotonic()):
                return
            devices[number].sync_a_batch()
            advance(1)

    def is_first_node_busy() -> bool:
        return any(device.node == 0 and device.pushing.is_set() for device in devices)

    count = len(devices)
    with ThreadPoolExecutor(count) as pool:
        try:
            lives = [pool.submit(live, number) for number in range(count)]
            time.sleep(max(0, started + rounds * interval / 2 - time.monotonic()))
            _wait_for(is_first_node_busy, interval, step=0.02)  # so that it dies in mid-call
            cluster.nodes[0].kill()
            both_lived = time.monotonic() - started
            for life in lives:
                life.result()
        finally:
            stopping.set()
    return both_lived


def _drain(cluster: Cluster) -> float:
    return _wait_for(lambda: not _count_batches(cluster, OPEN), _MOST_DRAINING_SECONDS, step=0.25)


def _wait_for(condition: Callable[[], bool], most_seconds: float, *, step: float) -> float:
    started = time.monotonic()
    while not condition() and time.monotonic() - started < most_seconds:
        time.sleep(step)
    return time.monotonic() - started


def _faults(
    cluster: Cluster, devices: Sequence[SimulatedDevice], warm_up_batches: int
) -> Counter[str]:
    faults = Counter[str]()
    for device in devices:
        device.node = 1
        device.catch_up()
        faults.update(device.faults(), unfinished=len(device.unfinished))
    sent = warm_up_batches + sum(len(device.batches) for device in devices)
    faults["doubled"] += max(0, _count_batches(cluster) - sent)
    return faults


def _count_batches(cluster: Cluster, *where: sa.ColumnElement[bool]) -> int:
    query = sa.select(sa.func.count()).select_from(batches).where(*where)
    with cluster.ledger.db.transaction(writing=False) as connection:
        return connection.execute(query).scalar_one()


def _percentile(values: Sequence[float], percent: int) -> float:
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]
