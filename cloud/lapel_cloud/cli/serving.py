"""Running a node."""

import signal
import threading
from functools import partial
from typing import TYPE_CHECKING

import click

from lapel_cloud.cli.common import open_cloud
from lapel_shared.console import terminal
from lapel_shared.errors import require_extra
from lapel_shared.system.files import data_folder
from lapel_shared.text import display

if TYPE_CHECKING:
    from lapel_cloud.cloud import Cloud

_PORT = click.IntRange(0, 65535)
_FETCH_SECONDS = 600  # how often to look for models that are still missing


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 serves the network.")
@click.option("--grpc-port", type=_PORT, default=50051, show_default=True, help="For devices.")
@click.option("--http-port", type=_PORT, default=8080, show_default=True, help="For browsers.")
@click.option("--https-port", type=_PORT, help="For browsers on a network.  [default: 8443]")
@click.option("--no-worker", is_flag=True, help="Leave the work to `lapel-cloud worker`.")
def serve(
    host: str, grpc_port: int, http_port: int, https_port: int | None, no_worker: bool
) -> None:
    """Serve devices over TLS and the dashboard, and work on what devices send, until stopped."""
    cloud = open_cloud()
    from lapel_cloud.service.node import Ports, serving
    from lapel_cloud.threads import repeating
    from lapel_shared.models.background import fetch_soon
    from lapel_shared.web.server import load_certificate

    stop = _stop_signal()
    model = _model_of(cloud)
    fetch = partial(fetch_soon, cloud.judges.models, shown_by="lapel-cloud doctor")
    wanted = Ports(grpc_port, http_port, https_port)
    with (
        serving(cloud, host, wanted, work=not no_worker) as ports,
        repeating("Fetching models", fetch, _FETCH_SECONDS),
    ):
        secure = ""
        if ports.https:
            secure = f"\nHTTPS is at port {ports.https}, with the SHA-256 fingerprint "
            secure += load_certificate(cloud.home)[1]
        terminal.report(
            {"host": host, "model": model}
            | {f"{kind}_port": port for kind, port in ports._asdict().items()},
            f"Serving on {host}: devices at port {ports.grpc}, HTTP at port {ports.http}. "
            f"Memories are organised by {model or 'rules, since no model is set up'}. "
            f"For the dashboard, run `lapel-cloud login USER`.{secure}",
        )
        stop.wait()


@click.command()
def worker() -> None:
    """Work on what devices have sent, until stopped. On PostgreSQL, run as many as you like."""
    cloud = open_cloud()
    from lapel_cloud.agents.worker import Worker

    stop = _stop_signal()
    model = _model_of(cloud)
    with Worker(cloud), cloud.replicas.tended():
        terminal.report(
            {"model": model},
            f"Working. Memories are organised by {model or 'rules, since no model is set up'}.",
        )
        stop.wait()


@click.command()
def fetch_models() -> None:
    """Download now every model that this cloud runs itself, instead of when it serves."""
    cloud = open_cloud()
    from lapel_cloud.tools.models import fetch_all

    fetched = [model.source for model in fetch_all(cloud.settings)]
    terminal.report(
        {"fetched": fetched},
        f"Fetched {display.count(len(fetched), 'model')}. All that this cloud runs are here.",
    )


@click.command()
def migrate() -> None:
    """Copy this folder's ledger into the empty PostgreSQL that LAPEL_DATABASE_URL names.

    Stop the service first. Paired devices then carry on unchanged.
    """
    require_extra("PostgreSQL", "postgres", "alembic", "sqlalchemy")
    from lapel_cloud.ledger.database import LEDGER_FILE
    from lapel_cloud.ledger.moving import move_to_postgres

    home = data_folder("LAPEL_CLOUD_HOME", "lapel-cloud")
    copied = move_to_postgres(home)
    terminal.report(
        {"copied": copied},
        f"Copied {display.count(copied['users'], 'user')}. Give every node this cloud's "
        f"master.key and tls.pem. Once they serve, delete {home / LEDGER_FILE}: "
        "what is forgotten from now on would stay in it.",
    )


def _model_of(cloud: "Cloud") -> str | None:
    from lapel_cloud.providers import FREE_TIER_WARNING, uses_gemini

    if cloud.provider and uses_gemini(cloud.settings.model):
        terminal.warn(FREE_TIER_WARNING)
    return cloud.provider.model if cloud.provider else None


def _stop_signal() -> threading.Event:
    stop = threading.Event()
    for stopping in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stopping, lambda *_: stop.set())
    return stop
