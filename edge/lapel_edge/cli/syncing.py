"""Syncing."""

import click

from lapel_edge.cli.common import open_device
from lapel_shared import terminal
from lapel_shared.terminal import count


@click.command()
@click.option("--wait", is_flag=True, help="Return only when the cloud has processed everything.")
def sync(wait: bool) -> None:
    """Send new memories to the cloud, and fetch what is new there.

    The vault and core memory never leave.
    """
    from lapel_edge.sync import archive, exchange

    device = open_device()
    done = exchange.sync(device, wait=wait, progress=terminal.progress_bar)
    evicted = archive.make_room(device)
    left = f" {count(done.pending, 'item')} still to be processed." if done.pending else ""
    left += f" The text of {count(evicted, 'memory', 'memories')} is now left to the cloud." * bool(
        evicted
    )
    terminal.report(
        vars(done) | {"evicted": evicted}, f"Sent {done.sent:,}, received {done.received:,}.{left}"
    )
    if done.problem:
        terminal.warn(done.problem + (" The cloud will try again." if done.pending else ""))


COMMANDS = [sync]
