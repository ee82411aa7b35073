"""What several commands use."""

import importlib.util
from typing import TYPE_CHECKING

import click

from lapel_shared.errors import MissingExtra

if TYPE_CHECKING:
    from lapel_cloud.cloud import Cloud


def open_cloud() -> "Cloud":
    """The cloud, closed when the command ends."""
    if not all(map(importlib.util.find_spec, ("alembic", "fastapi", "uvicorn"))):
        raise MissingExtra("The cloud", "cloud")
    from lapel_cloud.cloud import Cloud

    cloud = Cloud()
    click.get_current_context().call_on_close(cloud.close)
    return cloud
