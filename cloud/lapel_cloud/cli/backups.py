"""Backing up and restoring the cloud, and changing its TLS key."""

import os
import sys
from pathlib import Path

import click

from lapel_cloud.cli.common import need_cloud_extra, open_cloud
from lapel_shared.console import terminal
from lapel_shared.console.terminal import confirm
from lapel_shared.errors import LapelError
from lapel_shared.system.files import data_folder
from lapel_shared.text import display

_VARIABLE = "LAPEL_BACKUP_PASSPHRASE"


@click.command()
@click.argument("target", metavar="FILE|FOLDER")
def backup(target: str) -> None:
    """Write an encrypted copy of the ledger and its keys, while serving or not.

    In a script, give the passphrase in LAPEL_BACKUP_PASSPHRASE.
    """
    cloud = open_cloud()
    from lapel_cloud.tools.backup import back_up

    passphrase = _passphrase(twice=True)
    if target.endswith(os.sep):
        Path(target).mkdir(parents=True, exist_ok=True)
    path = back_up(cloud, Path(target), passphrase)
    size = path.stat().st_size
    terminal.report(
        {"path": str(path), "bytes": size},
        f"Backed up to {path} ({size / 1e6:.1f} MB). Keep the passphrase somewhere else.",
    )


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@terminal.yes_option
def restore(file: Path, yes: bool) -> None:
    """Replace the ledger with a backup. Stop every node and worker first."""
    need_cloud_extra()
    from lapel_cloud.tools import backup

    home = data_folder("LAPEL_CLOUD_HOME", "lapel-cloud")
    done = backup.restore(home, file, _passphrase(twice=False), lambda ask: confirm(ask, yes))
    terminal.report(
        done,
        f"Restored {display.count(done['users'], 'user')}, as of {done['made']}. Devices will "
        "send what is newer. Repeat any `delete-user` and `revoke` made since. On the market, "
        "later credits, sales and changes to offers are undone: tell its users.",
    )


@click.command("renew-certificate")
@click.option("--compromised", is_flag=True, help="Disown the old key. All devices pair again.")
@terminal.yes_option
def renew_certificate(compromised: bool, yes: bool) -> None:
    """Change the TLS key and certificate. Paired devices carry on."""
    cloud = open_cloud()
    from lapel_cloud import identity

    if compromised:
        confirm("Revoke every device and invite, so that all must pair again?", yes)
    made = identity.replace_identity(cloud) if compromised else identity.renew_identity(cloud.home)
    terminal.report(
        {"fingerprint": made.fingerprint},
        f"Give every node the new {identity.tls_path(cloud.home)}, and restart them. "
        + ("Then pair each device again." if compromised else "Unused invites no longer work."),
    )


def _passphrase(*, twice: bool) -> str:
    if given := os.environ.get(_VARIABLE):
        return given
    if not sys.stdin.isatty():
        raise LapelError(f"This needs a passphrase. Run it in a terminal, or set {_VARIABLE}.")
    return str(click.prompt("Passphrase", hide_input=True, confirmation_prompt=twice, err=True))
