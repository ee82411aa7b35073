"""Benchmarks."""

from pathlib import Path

import click

from lapel_cloud.cli.common import open_cloud
from lapel_shared import terminal

_data = click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))


@click.group(cls=terminal.Commands)
def bench() -> None:
    """Measure the cloud on public data, apart from its real users."""


@bench.command()
@_data
@click.option(
    "--folder",
    type=click.Path(file_okay=False, path_type=Path),
    default="lapel-locomo",
    show_default=True,
    help="Where progress is kept.",
)
@click.option("--conversations", type=click.IntRange(1, 10), default=10, show_default=True)
@click.option("--budget", type=click.FloatRange(0), default=5.0, help="USD a conversation.  [5]")
def answers(data: Path, folder: Path, conversations: int, budget: float) -> None:
    """LoCoMo from end to end, with your model answering and judging. This spends money.

    If it stops, run it again: it goes on where it was.
    """
    settings = open_cloud().settings
    from lapel_cloud.bench.answers import bench_answers

    model = settings.model.model_copy(update={"daily_budget_usd": budget})
    settings = settings.model_copy(update={"model": model, "consolidate_at": None})
    found = bench_answers(data, folder, settings, conversations, terminal.progress_bar)
    lines = [
        f"{name}: {score['right'] / score['of']:.1%} of {score['of']}"
        for name, score in found["scores"].items()
    ]
    terminal.report(found, "\n".join([f"Answered and judged by {found['model']}", *lines]))


@bench.command()
@_data
def cost(data: Path) -> None:
    """Estimate Gemini's price for twelve hours of capture, without calling it."""
    from lapel_cloud.bench.cost import bench_cost

    rows = bench_cost(data)
    if terminal.wants_json():
        terminal.print_json(rows)
    else:
        terminal.print_table(list(rows[0]), (list(row.values()) for row in rows))


@bench.command()
@_data
def captions(data: Path) -> None:
    """How often an object's name finds its photo, with local captions."""
    from lapel_cloud.bench.captions import bench_captions

    found = bench_captions(data, terminal.progress_bar)
    terminal.report(found, "\n".join(f"{name}: {value}" for name, value in found.items()))


COMMANDS = [bench]
