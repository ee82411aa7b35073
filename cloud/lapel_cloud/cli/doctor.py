"""Checking a cloud's setup."""

import importlib.util

import click

from lapel_shared.checkup import print_findings
from lapel_shared.errors import MissingExtra
from lapel_shared.files import data_folder


@click.command()
def doctor() -> None:
    """Try the ledger, the models and your key, and say how to mend what fails.

    It makes three small calls to the model: one structured, one with a picture and one streamed.
    None holds a memory.
    """
    if not all(map(importlib.util.find_spec, ("alembic", "sqlalchemy"))):
        raise MissingExtra("The cloud", "cloud")
    from lapel_cloud.doctor import examine

    print_findings(examine(data_folder("LAPEL_CLOUD_HOME", "lapel-cloud")))


COMMANDS = [doctor]
