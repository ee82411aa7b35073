"""Making packs."""

import click

COMMANDS: list[click.Command] = []
