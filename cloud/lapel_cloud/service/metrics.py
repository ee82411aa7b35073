"""A node's Prometheus metrics. Every label comes from the code, never from a caller or a user."""

from collections.abc import Iterator

import grpc
import prometheus_client as prometheus
import sqlalchemy as sa
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from lapel_cloud.ledger import Ledger
from lapel_cloud.ledger.inbox import OPEN
from lapel_cloud.ledger.tables import batches
from lapel_cloud.service.health import LEDGER_FAILURES

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60)


class Metrics:
    def __init__(self, ledger: Ledger) -> None:
        self._registry = registry = prometheus.CollectorRegistry()
        self._calls = prometheus.Counter(
            "lapel_calls", "gRPC calls that have ended.", ["method", "code"], registry=registry
        )
        self._seconds = prometheus.Histogram(
            "lapel_call_seconds", "Their length.", ["method"], buckets=_SECONDS, registry=registry
        )
        prometheus.ProcessCollector(registry=registry)
        registry.register(_Backlog(ledger))

    def count(self, method: str, code: grpc.StatusCode, seconds: float) -> None:
        self._calls.labels(method, code.name).inc()
        self._seconds.labels(method).observe(seconds)

    def as_text(self) -> bytes:
        return prometheus.generate_latest(self._registry)


class _Backlog(Collector):
    """Read from the ledger at each scrape, and so the same on every node."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def collect(self) -> Iterator[GaugeMetricFamily]:
        counts = self._counts()
        yield GaugeMetricFamily("lapel_ledger_up", "1 if the ledger answers.", counts is not None)
        if counts is not None:
            gauge = GaugeMetricFamily("lapel_open_batches", "Batches not done.", labels=["stage"])
            for stage in ("waiting", "deferred"):
                gauge.add_metric([stage], counts.get(stage, 0))
            yield gauge

    def _counts(self) -> dict[str, int] | None:
        query = sa.select(batches.c.stage, sa.func.count()).where(OPEN).group_by(batches.c.stage)
        try:
            with self._ledger.db.transaction(writing=False) as connection:
                return {row[0]: row[1] for row in connection.execute(query)}
        except LEDGER_FAILURES:
            return None
