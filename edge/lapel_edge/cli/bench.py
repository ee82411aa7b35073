"""Benchmarks."""

from pathlib import Path

import click

from lapel_edge.cli import bench_day, bench_gate, bench_search, bench_speech
from lapel_shared.console import terminal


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
    from lapel_edge.tools.bench.answers import measure

    rows = measure(data, only, keep, terminal.progress_bar)
    lines = (f"{r['measure']}: {r['count']} of {r['of']} " for r in rows)
    terminal.report({"measures": rows}, "\n".join(lines))


@bench.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def reading(data: Path) -> None:
    """Photographed text: finding a shop's receipt, and words read on signs."""
    from lapel_edge.tools.bench.reading import bench_reading

    found = bench_reading(data, terminal.progress_bar)
    terminal.report(
        found,
        f"A shop's name finds its receipt first: {found['shops_found_first']} of {found['shops']}\n"
        f"Words read on signs: {found['sign_words_read']} of {found['sign_words']}",
    )


@bench.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--hours", type=click.IntRange(1, 48), default=12, show_default=True)
def device(data: Path, hours: int) -> None:
    """The whole agent's memory over a replayed day, and how soon it answers aloud."""
    from lapel_edge.tools.bench.device import bench_device

    found = bench_device(data, hours, terminal.progress_bar)
    terminal.report(found, "\n".join(f"{name}: {value}" for name, value in found.items()))


for command in (
    bench_day.day,
    bench_gate.gate,
    bench_search.recall,
    bench_search.speed,
    bench_search.train_ranker,
    bench_speech.speech,
):
    bench.add_command(command)
