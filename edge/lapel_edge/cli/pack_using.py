"""Using others' packs."""

import click

COMMANDS: list[click.Command] = []
