"""Benchmarks."""

import click

from lapel_shared import terminal


@click.group(cls=terminal.Commands)
def bench() -> None:
    """Measure Lapel on public data, in folders of its own."""


COMMANDS = [bench]
