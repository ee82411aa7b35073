"""The demo."""

from pathlib import Path

import click


@click.command()
@click.option(
    "--keep",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Work in this new folder and leave it there, to explore afterwards.",
)
def demo(keep: Path | None) -> None:
    """Watch a drawn day go through the real device and a real cloud.

    It works in a folder of its own, and does not touch your memories.
    """
    from lapel_edge.tools.demo.tour import run_demo

    run_demo(keep)
