"""The benchmark of events, meetings and routines."""

from pathlib import Path
from typing import Any

import click

from lapel_shared.console import terminal

_PARTS = ("lifelog", "meetings", "routines")


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--only", multiple=True, type=click.Choice(_PARTS), help="Measure this part alone.")
def day(data: Path, only: tuple[str, ...]) -> None:
    """A real day cut into events, meetings summarised, and routines found among noise."""
    rows = [{"part": part, **row} for part in only or _PARTS for row in _measure(part, data)]
    lines = (
        f"{row['measure']}: "
        + ", ".join(f"{name} {v}" for name, v in row.items() if name not in ("part", "measure"))
        for row in rows
    )
    terminal.report({"measures": rows}, "\n".join(lines))


def _measure(part: str, data: Path) -> list[dict[str, Any]]:
    if part == "lifelog":
        from lapel_edge.tools.bench.day import bench_lifelog

        return bench_lifelog(data, terminal.progress_bar)
    if part == "meetings":
        from lapel_edge.tools.bench.meetings import bench_meetings

        return bench_meetings(data, terminal.progress_bar)
    from lapel_edge.tools.bench.day_routines import bench_routines

    return bench_routines(terminal.progress_bar)
