"""What several commands use."""

import importlib.util
from typing import TYPE_CHECKING

import click

from lapel_shared.errors import MissingExtra

if TYPE_CHECKING:
    from lapel_cloud.cloud import Cloud

yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask first.")


def need_cloud_extra() -> None:
    if not all(map(importlib.util.find_spec, ("alembic", "fastapi", "uvicorn"))):
        raise MissingExtra("The cloud", "cloud")


def open_cloud() -> "Cloud":
    """The cloud, closed when the command ends."""
    need_cloud_extra()
    from lapel_cloud.cloud import Cloud

    cloud = Cloud()
    click.get_current_context().call_on_close(cloud.close)
    return cloud
