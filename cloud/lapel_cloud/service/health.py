"""The standard gRPC health service, which follows the ledger."""

from collections.abc import Iterator
from contextlib import contextmanager

import grpc
import sqlalchemy as sa
from grpc_health.v1 import health, health_pb2, health_pb2_grpc

from lapel_cloud.ledger import Ledger
from lapel_cloud.ledger.tables import users
from lapel_cloud.threads import repeating
from lapel_shared.errors import LapelError

LEDGER_FAILURES = (sa.exc.SQLAlchemyError, LapelError)
# "" is the node as a whole. It is set last, so that whoever watches it finds the others in step.
_SERVICES = ("lapel.v1.Sync", "lapel.v1.Chat", "")
_CHECK_SECONDS = 2.0


def ledger_answers(ledger: Ledger) -> bool:
    try:
        with ledger.db.transaction(writing=False) as connection:
            connection.scalar(sa.select(users.c.id).limit(1))
    except LEDGER_FAILURES:
        return False
    return True


class Health:
    def __init__(self, ledger: Ledger, server: grpc.Server) -> None:
        self._ledger = ledger
        self._servicer = health.HealthServicer()
        self._set(ledger_answers(ledger))
        health_pb2_grpc.add_HealthServicer_to_server(self._servicer, server)

    @contextmanager
    def followed(self) -> Iterator[None]:
        """Keep the status true until the block ends, then tell watchers that the node is going."""
        with repeating("health", self._check, _CHECK_SECONDS):
            try:
                yield
            finally:
                self._servicer.enter_graceful_shutdown()

    def _check(self) -> None:
        if (is_up := ledger_answers(self._ledger)) != self._is_up:
            self._set(is_up)

    def _set(self, is_up: bool) -> None:
        self._is_up = is_up
        statuses = health_pb2.HealthCheckResponse
        for service in _SERVICES:
            self._servicer.set(service, statuses.SERVING if is_up else statuses.NOT_SERVING)
