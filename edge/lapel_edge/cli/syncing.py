"""Syncing."""

from dataclasses import asdict

import click

from lapel_edge.cli.common import open_device
from lapel_shared import terminal
from lapel_shared.terminal import count


@click.command()
@click.option("--wait", is_flag=True, help="Return only when the cloud has processed everything.")
def sync(wait: bool) -> None:
    """Send new memories to the cloud, and fetch what is new there.

    The vault and core memory never leave. It also fills the dashboard's orders, and installs
    purchases, subscriptions and later versions of packs.
    """
    from lapel_edge.sync import archive, exchange

    device = open_device()
    done = exchange.sync(device, wait=wait, progress=terminal.progress_bar)
    evicted = archive.make_room(device)
    told = f"Sent {done.sent:,}, received {done.received:,}."
    if done.pending:
        told += f" {count(done.pending, 'item')} still to be processed."
    if evicted:
        told += f" The text of {count(evicted, 'memory', 'memories')} is now left to the cloud."
    report = asdict(done) | {"evicted": evicted}
    if not (done.market.done or done.market.problems):
        del report["market"]
    terminal.report(report, "\n".join([told, *done.market.done]))
    if done.problem:
        terminal.warn(done.problem + (" The cloud will try again." if done.pending else ""))


COMMANDS = [sync]
