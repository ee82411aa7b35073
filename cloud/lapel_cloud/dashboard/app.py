"""The dashboard's pages, put together."""

from collections.abc import Callable

from fastapi import FastAPI

from lapel_cloud.cloud import Cloud
from lapel_cloud.dashboard import privacy, sync
from lapel_shared.web.pages import Site, Tab
from lapel_shared.web.site import create_site

_SITE = Site(
    name="dashboard",
    package="lapel_cloud.dashboard",
    tabs=[
        Tab("Memories", "/", "calendar"),
        Tab("Chat", "/chat", "chat"),
        Tab("Sync", "/sync", "sync"),
        Tab("Privacy", "/privacy", "shield"),
    ],
    sign_in_commands=[
        ("On a paired device", "lapel dashboard"),
        ("On the cloud's machine", "lapel-cloud login USER"),
    ],
)


def create_dashboard(cloud: Cloud, wake_worker: Callable[[], None]) -> FastAPI:
    pages = (sync, privacy)
    app = create_site(_SITE, cloud.ledger.sign_ins, [each.router for each in pages])
    app.state.cloud, app.state.wake_worker = cloud, wake_worker
    return app
