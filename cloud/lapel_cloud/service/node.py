"""A running node: the gRPC server, the web servers and the worker, started and stopped together."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import NamedTuple

import grpc
from fastapi import FastAPI

from lapel_cloud.agents.worker import Worker
from lapel_cloud.cloud import Cloud
from lapel_cloud.dashboard.app import create_dashboard
from lapel_cloud.identity import load_identity, save_address
from lapel_cloud.service.archive import ArchiveService
from lapel_cloud.service.chat import ChatService
from lapel_cloud.service.dashboard import DashboardService
from lapel_cloud.service.health import Health
from lapel_cloud.service.interceptor import CallInterceptor
from lapel_cloud.service.limits import Limits
from lapel_cloud.service.market import CommunitiesService, MarketService
from lapel_cloud.service.metrics import Metrics
from lapel_cloud.service.signing_in import Origin, save_origin
from lapel_cloud.service.sync import SyncService
from lapel_cloud.service.web import create_app
from lapel_proto.v1.archive_pb2_grpc import add_ArchiveServicer_to_server
from lapel_proto.v1.chat_pb2_grpc import add_ChatServicer_to_server
from lapel_proto.v1.dashboard_pb2_grpc import add_DashboardServicer_to_server
from lapel_proto.v1.market_pb2_grpc import (
    add_CommunitiesServicer_to_server,
    add_MarketServicer_to_server,
)
from lapel_proto.v1.sync_pb2_grpc import add_SyncServicer_to_server
from lapel_shared.errors import LapelError
from lapel_shared.web.protection import is_loopback
from lapel_shared.web.server import cannot_listen, load_certificate, public_name, serve
from lapel_shared.web.sessions import address_of

_CALLS_AT_ONCE = 32
_GRACE_SECONDS = 5
_HTTPS_PORT = 8443


class Ports(NamedTuple):
    grpc: int
    http: int
    https: int | None = None  # unless given, served only if the host is not loopback


@contextmanager
def serving(cloud: Cloud, host: str, ports: Ports, *, work: bool = True) -> Iterator[Ports]:
    """Serve until the block ends. Yields the ports in use: 0 asks for any free one."""
    worker = Worker(cloud)
    metrics = Metrics(cloud.ledger)
    dashboard = create_dashboard(cloud, worker.wake)
    app = create_app(cloud, metrics, dashboard)
    public, https_port = public_name(host), None
    with ExitStack() as running:
        grpc_port = running.enter_context(_grpc_server(cloud, worker, metrics, host, ports.grpc))
        save_address(cloud.home, address_of(public, grpc_port))
        http_port = running.enter_context(serve(app, host, ports.http, option="--http-port"))
        origin = Origin(host=host, port=http_port)
        if ports.https is not None or not is_loopback(host):
            https_port = running.enter_context(_https_server(cloud, dashboard, host, ports.https))
            origin = Origin(scheme="https", host=public, port=https_port)
        save_origin(cloud, origin)
        running.enter_context(cloud.replicas.tended())
        if work:
            running.enter_context(worker)
        yield Ports(grpc_port, http_port, https_port)


@contextmanager
def _https_server(cloud: Cloud, app: FastAPI, host: str, port: int | None) -> Iterator[int]:
    certificate, _ = load_certificate(cloud.home)
    on = partial(serve, app, host, option="--https-port", certificate=certificate)
    with ExitStack() as running:
        try:
            bound = running.enter_context(on(_HTTPS_PORT if port is None else port))
        except LapelError:
            if port is not None:
                raise
            bound = running.enter_context(on(0))  # nobody asked for this port, and links name it
        yield bound


@contextmanager
def _grpc_server(
    cloud: Cloud, worker: Worker, metrics: Metrics, host: str, port: int
) -> Iterator[int]:
    server = grpc.server(
        ThreadPoolExecutor(_CALLS_AT_ONCE),
        interceptors=[CallInterceptor(Limits(cloud.settings.limits), metrics)],
        options=[("grpc.so_reuseport", 0)],  # or a second server would share the port, not fail
    )
    health = Health(cloud.ledger, server)
    add_SyncServicer_to_server(SyncService(cloud, worker.wake), server)
    add_ArchiveServicer_to_server(ArchiveService(cloud), server)
    add_ChatServicer_to_server(ChatService(cloud), server)
    add_DashboardServicer_to_server(DashboardService(cloud), server)
    add_MarketServicer_to_server(MarketService(cloud), server)
    add_CommunitiesServicer_to_server(CommunitiesService(cloud), server)
    identity = load_identity(cloud.home)
    credentials = grpc.ssl_server_credentials([(identity.key, identity.certificate)])
    try:
        bound = server.add_secure_port(address_of(host, port), credentials)
    except RuntimeError:
        raise cannot_listen(host, port, "--grpc-port") from None
    server.start()
    try:
        with health.followed():
            yield bound
    finally:
        server.stop(grace=_GRACE_SECONDS).wait()
