"""Users and their data."""

import click

from lapel_cloud.cli.common import open_cloud
from lapel_shared import terminal


@click.command()
@click.argument("user")
@click.option("--address", metavar="HOST:PORT", help="Where the device can reach this cloud.")
def invite(user: str, address: str | None) -> None:
    """Make a one-time invite for a device, creating USER if new.

    The invite is the last line printed. On the device, run `lapel pair INVITE`.
    """
    cloud = open_cloud()
    from lapel_cloud.ledger.accounts import INVITE_HOURS
    from lapel_cloud.service.identity import make_invite

    made = make_invite(cloud, user, address)
    terminal.report(
        {"invite": str(made), "address": made.address},
        f"This admits one device of {user}'s to {made.address} within {INVITE_HOURS} hours. "
        f"On the device, run `lapel pair` with:\n{made}",
    )


@click.command()
@click.argument("user")
def export(user: str) -> None:
    """Print everything held for USER, as JSON Lines."""
    cloud = open_cloud()
    from lapel_cloud import holdings

    for line in holdings.export(cloud, user):
        terminal.print_json(line)


COMMANDS = [invite, export]
