"""The passphrase, timed unlocking and the audit log."""

import os
import sys

import click

from lapel_edge.cli.common import open_device
from lapel_shared.console import terminal
from lapel_shared.text import display


@click.command()
@click.option(
    "--locked-mode/--no-locked-mode",
    default=None,
    help="Whether the whole store needs it. If so, the device cannot start unattended.",
)
def passphrase(locked_mode: bool | None) -> None:
    """Set or change the passphrase that seals passwords and PINs.

    It cannot be recovered. In a script, give the present one in LAPEL_PASSPHRASE and the new one
    in LAPEL_NEW_PASSPHRASE.
    """
    from lapel_edge.device.run_lock import is_running
    from lapel_edge.device.store_key import is_wrapped

    device = open_device()
    is_change = device.vault.seal.exists
    device.vault.seal.check_passphrase()
    new = os.environ.get("LAPEL_NEW_PASSPHRASE")
    if not new and sys.stdin.isatty():
        new = click.prompt("New passphrase", hide_input=True, confirmation_prompt=True, err=True)
    device.set_passphrase(new or device.passphrase.require(), locked_mode=locked_mode)
    mode = {True: " The whole store needs it.", False: " Only sealed values need it.", None: ""}
    terminal.report(
        {"passphrase_set": True},
        f"The passphrase is set.{mode[locked_mode]} Keep it somewhere safe."
        + (" Earlier backups still open with the old one, so make a new one." if is_change else "")
        + (
            " Restart `lapel run` with it."
            if is_running(device.home) and is_wrapped(device.home)
            else ""
        ),
    )


@click.command()
@click.option("--minutes", type=click.FloatRange(0, 24 * 60, min_open=True), default=5.0)
def unlock(minutes: float) -> None:
    """Let --reveal work without the passphrase for a few minutes."""
    open_device().vault.unlock(minutes * 60)
    span = display.count(minutes, "minute")
    terminal.report({"unlocked": True}, f"Unlocked for {span}, or until `lapel lock`.")


@click.command()
def lock() -> None:
    """End a timed unlock now."""
    open_device().vault.seal.lock()
    terminal.report({"unlocked": False}, "Locked.")


@click.command()
def audit() -> None:
    """List each time that a sealed value was revealed or refused, or a value corrected."""
    device = open_device()
    lines = device.vault.audit_log()
    if terminal.wants_json():
        terminal.print_json([line._asdict() | {"time": line.time.isoformat()} for line in lines])
        return
    rows = []
    for time, action, entry_id in lines:
        entry = device.store.get(entry_id)
        about = entry.text if entry else entry_id and "(since forgotten)"
        rows.append([f"{time.astimezone(device.zone):%Y-%m-%d %H:%M:%S}", action, about])
    terminal.print_table(["when", "what", "entry"], rows)
