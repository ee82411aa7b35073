"""The benchmark of the frame gate."""

from pathlib import Path

import click

from lapel_shared.console import terminal


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def gate(data: Path) -> None:
    """What the frame gate keeps and costs, beside a plain histogram and pixel similarity."""
    from lapel_edge.tools.bench.gate import bench_gate

    rows = bench_gate(data, terminal.progress_bar)
    if terminal.wants_json():
        terminal.print_json(rows)
    else:
        terminal.print_table(
            ["Measure", "of", "gate", "histogram", "pixels"],
            ([measure, *row.values()] for measure, row in rows.items()),
        )
