"""Benchmarks."""

from pathlib import Path

import click

from lapel_edge.cli import bench_search
from lapel_shared import terminal


@click.group(cls=terminal.Commands)
def bench() -> None:
    """Measure Lapel on public data, in folders of its own."""


@bench.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--only",
    multiple=True,
    type=click.Choice(["receipts", "locomo", "memdaily"]),
    help="Measure this part alone.",
)
@click.option("--keep", type=click.Path(path_type=Path), help="Keep and reuse the stores here.")
def answers(data: Path, only: tuple[str, ...], keep: Path | None) -> None:
    """Offline answers: receipts' totals, dates, refusals and Chinese."""
    from lapel_edge.bench.answers import measure

    rows = measure(data, only, keep, terminal.progress_bar)
    lines = (f"{r['measure']}: {r['count']} of {r['of']} " for r in rows)
    terminal.report({"measures": rows}, "\n".join(lines))


for command in bench_search.COMMANDS:
    bench.add_command(command)

COMMANDS = [bench]
