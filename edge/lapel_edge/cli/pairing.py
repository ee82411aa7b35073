"""Choosing a cloud."""

import click

from lapel_edge.cli.common import open_device
from lapel_shared import terminal


@click.command()
@click.argument("invite")
def pair(invite: str) -> None:
    """Connect this device to a cloud.

    INVITE is the last line that `lapel-cloud invite USER` prints. It works once.
    """
    from lapel_edge.sync import link

    pairing = link.pair(open_device(), invite)
    terminal.report(
        {"user": pairing.user, "cloud": pairing.address},
        f"Paired with {pairing.address} as {pairing.user}. Run `lapel sync` to send and fetch.",
    )


@click.command()
def unpair() -> None:
    """Stop using the cloud. Both sides keep their memories."""
    device = open_device()
    device.db.note("pairing", None)
    device.outbox.erase_pictures()
    terminal.report({"cloud": None}, "Unpaired. Nothing more will leave this device.")


COMMANDS = [pair, unpair]
