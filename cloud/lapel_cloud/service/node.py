"""A running node: the gRPC server, the HTTP server and the worker, started and stopped together."""

import socket
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

import grpc
import uvicorn

from lapel_cloud.agents.worker import Worker
from lapel_cloud.cloud import Cloud
from lapel_cloud.service.archive import ArchiveService
from lapel_cloud.service.chat import ChatService
from lapel_cloud.service.door import Door
from lapel_cloud.service.health import Health
from lapel_cloud.service.identity import load_identity, note_address
from lapel_cloud.service.limits import Limits
from lapel_cloud.service.metrics import Metrics
from lapel_cloud.service.sync import SyncService
from lapel_cloud.service.web import create_app
from lapel_proto.v1.archive_pb2_grpc import add_ArchiveServicer_to_server
from lapel_proto.v1.chat_pb2_grpc import add_ChatServicer_to_server
from lapel_proto.v1.sync_pb2_grpc import add_SyncServicer_to_server
from lapel_shared.errors import LapelError

_CALLS_AT_ONCE = 32
_GRACE_SECONDS = 5
_EVERY_INTERFACE = ("0.0.0.0", "::")


class Ports(NamedTuple):
    grpc: int
    http: int


@contextmanager
def serving(cloud: Cloud, host: str, ports: Ports, *, work: bool = True) -> Iterator[Ports]:
    """Serve until the block ends. Yields the ports in use: 0 asks for any free one."""
    worker = Worker(cloud)
    metrics = Metrics(cloud.ledger)
    with ExitStack() as running:
        grpc_port = running.enter_context(_grpc_server(cloud, worker, metrics, host, ports.grpc))
        public = socket.gethostname() if host in _EVERY_INTERFACE else host
        note_address(cloud.home, _address(public, grpc_port))
        http_port = running.enter_context(_http_server(cloud, metrics, host, ports.http))
        running.enter_context(cloud.replicas.tended())
        if work:
            running.enter_context(worker)
        yield Ports(grpc_port, http_port)


@contextmanager
def _grpc_server(
    cloud: Cloud, worker: Worker, metrics: Metrics, host: str, port: int
) -> Iterator[int]:
    server = grpc.server(
        ThreadPoolExecutor(_CALLS_AT_ONCE),
        interceptors=[Door(Limits(cloud.settings.limits), metrics)],
        options=[("grpc.so_reuseport", 0)],  # or a second server would share the port, not fail
    )
    health = Health(cloud.ledger, server)
    add_SyncServicer_to_server(SyncService(cloud, worker.wake), server)
    add_ArchiveServicer_to_server(ArchiveService(cloud), server)
    add_ChatServicer_to_server(ChatService(cloud), server)
    identity = load_identity(cloud.home)
    credentials = grpc.ssl_server_credentials([(identity.key, identity.certificate)])
    try:
        bound = server.add_secure_port(_address(host, port), credentials)
    except RuntimeError:
        raise _cannot_listen(host, port, "--grpc-port") from None
    server.start()
    try:
        with health.followed():
            yield bound
    finally:
        server.stop(grace=_GRACE_SECONDS).wait()


@contextmanager
def _http_server(cloud: Cloud, metrics: Metrics, host: str, port: int) -> Iterator[int]:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError:
        raise _cannot_listen(host, port, "--http-port") from None
    config = uvicorn.Config(
        create_app(cloud, metrics),
        log_level="warning",
        access_log=False,
        timeout_graceful_shutdown=5,
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), name="http")
    bound: int = listener.getsockname()[1]
    thread.start()
    try:
        yield bound
    finally:
        server.should_exit = True
        thread.join()
        listener.close()


def _address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _cannot_listen(host: str, port: int, option: str) -> LapelError:
    return LapelError(
        f"Cannot listen on {_address(host, port)}. Stop what is using it, or pass {option}."
    )
