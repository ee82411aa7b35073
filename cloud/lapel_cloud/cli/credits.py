"""The operator's side of the market."""

import click

from lapel_cloud.cli.common import open_cloud
from lapel_shared.console import terminal
from lapel_shared.errors import LapelError
from lapel_shared.market.credits import parse_credits, spell_credits


@click.group(cls=terminal.Commands)
def credits() -> None:
    """Issue and audit the market's credits. They are not money."""


@credits.command()
@click.argument("user")
@click.argument("amount")
@click.option("--reference", default="", help="A repeat under the same one issues nothing.")
def issue(user: str, amount: str, reference: str) -> None:
    """Give USER this many credits."""
    ledger = open_cloud().ledger
    from lapel_cloud.market import credits

    cents = credits.issue(ledger, ledger.accounts.find(user), parse_credits(amount), reference)
    terminal.report({"user": user, "balance": cents}, f"{user} has {spell_credits(cents)}.")


@credits.command()
def audit() -> None:
    """List the balances. It fails unless they sum to zero, with no user's below it."""
    ledger = open_cloud().ledger
    from lapel_cloud.market.credits import OPERATOR, balances

    found, names = balances(ledger), ledger.accounts.names()
    total, issued = sum(found.values()), -found.pop(OPERATOR, 0)
    held = {names.get(account, account): cents for account, cents in found.items() if cents}
    lines = [f"{name}: {spell_credits(cents)}" for name, cents in sorted(held.items())]
    terminal.report(
        {"issued": issued, "balances": held, "sum": total},
        "\n".join([*lines, f"Issued: {spell_credits(issued)}. The ledger sums to {total}."]),
    )
    if total or any(cents < 0 for cents in held.values()):
        raise LapelError("The ledger does not balance. Restore it from a backup.")
