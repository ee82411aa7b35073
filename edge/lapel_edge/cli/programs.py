"""Serving other programs."""

import click

COMMANDS: list[click.Command] = []
