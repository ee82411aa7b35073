"""Consolidation and spending."""

import click

from lapel_cloud.cli.common import open_cloud
from lapel_shared.console import terminal
from lapel_shared.text.display import count


@click.command()
@click.argument("user")
@click.option("--dry-run", is_flag=True, help="Show what would change, and change nothing.")
@click.option("--undo", is_flag=True, help="Take back the latest run that changed anything.")
def consolidate(user: str, dry_run: bool, undo: bool) -> None:
    """Merge USER's duplicate memories and settle conflicts, as happens nightly."""
    if dry_run and undo:
        raise click.UsageError("Give --dry-run or --undo, not both.")
    cloud = open_cloud()
    from lapel_cloud.agents import consolidation

    user_id = cloud.ledger.accounts.find(user)
    if undo:
        restored = consolidation.undo_consolidation(cloud, user_id)
        terminal.report(
            {"restored": restored}, f"Restored {count(restored, 'memory', 'memories')}."
        )
        return
    tidied = consolidation.consolidate(cloud, user_id, dry_run=dry_run)
    changes = [
        {"finding": each.finding, "before": [m.text for m in each.replaced], "after": each.text}
        for each in tidied
    ]
    lines = [
        line
        for each in tidied
        for line in (
            f"{each.finding}:",
            *(f"  - {m.text}" for m in each.replaced),
            f"  + {each.text}",
        )
    ]
    lines.append(f"{'Would make' if dry_run else 'Made'} {count(len(tidied), 'change')}.")
    terminal.report({"dry_run": dry_run, "changes": changes}, "\n".join(lines))


@click.command()
@click.argument("user")
@click.option("--days", type=click.IntRange(1, 36500), default=7, show_default=True)
def usage(user: str, days: int) -> None:
    """Show USER's model calls, tokens and estimated cost, by UTC day and agent."""
    cloud = open_cloud()
    with cloud.ledger.open(cloud.ledger.accounts.find(user)) as user_ledger:
        spent, today = user_ledger.spending.recent(days), user_ledger.spending.today()
    budget = cloud.settings.model.daily_budget_usd
    if terminal.wants_json():
        rows = [each._asdict() for each in spent]
        terminal.print_json({"today_usd": today, "daily_budget_usd": budget, "usage": rows})
        return
    terminal.print_table(
        ["day", "agent", "calls", "tokens in", "tokens out", "USD"],
        ([*each[:-1], f"{each.usd:.4f}"] for each in spent),
    )
    terminal.say(f"Today: ${today:.4f} of ${budget:g}.")
