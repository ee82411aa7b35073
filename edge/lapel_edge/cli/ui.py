"""The device's own page."""

import click

COMMANDS: list[click.Command] = []
