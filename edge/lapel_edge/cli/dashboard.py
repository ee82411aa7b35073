"""Signing in to the cloud's dashboard."""

import click

COMMANDS: list[click.Command] = []
