"""Where published packs are kept."""

import click

COMMANDS: list[click.Command] = []
