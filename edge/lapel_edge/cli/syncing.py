"""Syncing."""

from dataclasses import asdict

import click

from lapel_edge.cli.common import open_lapel
from lapel_shared.console import terminal
from lapel_shared.text.display import count


@click.command()
@click.option("--wait", is_flag=True, help="Return only when the cloud has processed everything.")
def sync(wait: bool) -> None:
    """Send new memories to the cloud, and fetch what is new there.

    The vault and core memory never leave. It also fills the dashboard's orders, and installs
    purchases, subscriptions and later versions of packs.
    """
    done = open_lapel().sync(wait=wait)
    told = f"Sent {done.sent:,}, received {done.received:,}."
    if done.pending:
        told += f" {count(done.pending, 'item')} still to be processed."
    if done.evicted:
        evicted = count(done.evicted, "memory", "memories")
        told += f" The text of {evicted} is now left to the cloud."
    report = asdict(done)
    market = {"done": report.pop("market"), "problems": report.pop("market_problems")}
    report |= {"market": market} if any(market.values()) else {}
    terminal.report(report, "\n".join([told, *done.market]))
    if done.problem:
        terminal.warn(done.problem + (" The cloud will try again." if done.pending else ""))
