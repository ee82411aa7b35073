"""What several commands use."""

from typing import TYPE_CHECKING

import click

from lapel_shared.errors import require_extra

if TYPE_CHECKING:
    from lapel_cloud.cloud import Cloud


def need_cloud_extra() -> None:
    require_extra("The cloud", "cloud", "alembic", "fastapi", "jinja2", "uvicorn")


def open_cloud() -> "Cloud":
    """The cloud, closed when the command ends."""
    need_cloud_extra()
    from lapel_cloud.cloud import Cloud

    cloud = Cloud()
    click.get_current_context().call_on_close(cloud.close)
    return cloud
