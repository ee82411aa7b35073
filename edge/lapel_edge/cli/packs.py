"""The `pack` group."""

import click

from lapel_edge.cli import pack_making, pack_stores, pack_using
from lapel_shared.console import terminal


@click.group(cls=terminal.Commands)
def pack() -> None:
    """Pass on what you know as a signed file, and use others'. No server is needed."""


for command in (*pack_making.COMMANDS, *pack_using.COMMANDS, *pack_stores.COMMANDS):
    pack.add_command(command)

COMMANDS = [pack]
