"""The `pack` group."""

import click

from lapel_edge.cli import pack_making, pack_stores, pack_using
from lapel_shared.console import terminal


@click.group(cls=terminal.Commands)
def pack() -> None:
    """Pass on what you know as a signed file, and use others'. No server is needed."""


pack.add_under("Making", pack_making.create, pack_making.key, pack_making.skill, pack_stores.stores)
pack.add_under(
    "Using", pack_using.inspect, pack_using.install, pack_using.list_packs, pack_using.remove
)
