"""Putting right what the guard took or missed, and keeping a memory on the device."""

import click

from lapel_edge.cli.common import open_device
from lapel_shared.console import terminal


@click.command()
@click.argument("memory_id", metavar="[ID]", required=False)
@click.option("--undo", is_flag=True, help="Let it be synced like any other.")
def private(memory_id: str | None, undo: bool) -> None:
    """Keep a memory, or else your last note, on this device only.

    The cloud and your other devices erase it at their next sync, and here it gets a new id. For a
    new note, use `lapel remember --private`.
    """
    from lapel_edge.intake.notes import last_note
    from lapel_edge.manage import privacy

    device = open_device()
    memory = device.store.find(memory_id) if memory_id else last_note(device)
    if undo:
        ids = [each.id for each in privacy.let_go(device, [memory])]
        told = "It will leave at the next sync." if ids else "It was not private."
    else:
        ids = [each.id for each in privacy.keep_private(device, [memory])]
        told = f"Private, as {', '.join(ids[:5])}. Any copy elsewhere goes at the next sync."
    terminal.report({"private": not undo, "ids": ids}, told)
