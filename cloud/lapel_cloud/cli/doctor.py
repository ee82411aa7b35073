"""Checking a cloud's setup."""

import importlib.util
from dataclasses import asdict

import click

from lapel_shared import terminal
from lapel_shared.errors import MissingExtra
from lapel_shared.files import data_folder

_COLOURS = {"ok": "green", "warning": "yellow", "failed": "red"}


@click.command()
def doctor() -> None:
    """Try the ledger, the models and your key, and say how to mend what fails.

    It makes three small calls to the model: one structured, one with a picture and one streamed.
    None holds a memory.
    """
    if not all(map(importlib.util.find_spec, ("alembic", "sqlalchemy"))):
        raise MissingExtra("The cloud", "cloud")
    from lapel_cloud.doctor import examine

    findings = []
    for finding in examine(data_folder("LAPEL_CLOUD_HOME", "lapel-cloud")):
        findings.append(finding)
        if not terminal.wants_json():
            line = f"{finding.check:<11}{finding.status:<9}{finding.detail}"
            terminal.say(line, fg=_COLOURS.get(finding.status))
    well = all(finding.status != "failed" for finding in findings)
    if terminal.wants_json():
        terminal.print_json({"ok": well, "checks": [asdict(finding) for finding in findings]})
    if not well:
        raise SystemExit(1)


COMMANDS = [doctor]
