"""Making packs."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from lapel_edge.cli.common import open_device
from lapel_edge.cli.pack_options import Order, advise, memories_for, pack_options, title_of
from lapel_shared.console import terminal
from lapel_shared.errors import BadInput
from lapel_shared.system.files import write_private
from lapel_shared.text import display

if TYPE_CHECKING:
    from lapel_edge.device import Device
    from lapel_shared.packs.file import Pack

_force_option = click.option("--force", is_flag=True, help="Replace the file, if there is one.")


@click.command()
@pack_options
@click.option(
    "--out", "-o", type=click.Path(path_type=Path), metavar="FILE", required=True, help="The pack."
)
@click.option("--to", metavar="RECIPIENT", multiple=True, help="Encrypt it to this age1… key.")
@_force_option
@terminal.yes_option
def create(order: Order, out: Path, to: tuple[str, ...], force: bool, yes: bool) -> None:
    """Make a pack of what you know about QUERY: a topic, a time, or memories' ids.

    All that would leave is shown before anything is written.
    """
    from lapel_shared.packs.encryption import encrypt, parse_recipient

    for recipient in to:
        parse_recipient(recipient)
    _check_free(out, force)
    if not out.parent.is_dir():
        raise BadInput(f"There is no folder {out.parent}. Make it first.")
    pack = _approved(open_device(), order, f"Write this to {out}?", yes)
    _check_free(out, force)  # the question may have waited long
    write_private(out, encrypt(pack, to) if to else pack.data)
    contents = pack.contents
    held = display.count(len(contents.memories), "memory", "memories")
    readers = f", encrypted to {display.count(len(to), 'recipient')}" if to else ""
    terminal.report(
        {
            "id": pack.id,
            "path": str(out),
            **contents.model_dump(mode="json", include={"title", "author", "series", "version"}),
            "memories": len(contents.memories),
            "encrypted": bool(to),
        },
        f"Wrote {held} to {out}{readers}. The pack's id is {pack.id}.",
    )


@click.command()
def key() -> None:
    """Show the key that others encrypt packs to, and the one that signs yours."""
    from lapel_edge.sharing.packs.keys import keys_of
    from lapel_shared.packs.encryption import recipient_of
    from lapel_shared.packs.file import public_key
    from lapel_shared.packs.showing import fingerprint

    keys = keys_of(open_device())
    recipient, signing = recipient_of(keys.identity), public_key(keys.signing)
    terminal.report(
        {"recipient": recipient, "key": signing, "fingerprint": fingerprint(signing)},
        f"Others encrypt packs to  {recipient}\nYours are signed with    {fingerprint(signing)}",
    )


@click.command()
@click.argument("memory_id", metavar="ID")
@click.option(
    "--out",
    "-o",
    type=click.Path(path_type=Path),
    required=True,
    help="A .md file, or the skill's own folder, which gives it its name.",
)
@_force_option
def skill(memory_id: str, out: Path, force: bool) -> None:
    """Write a procedure as a SKILL.md, for an AI agent to follow."""
    from lapel_edge.sharing.packs.skills import card_for
    from lapel_shared.packs.skill_card import SKILL_FILE

    is_file = out.suffix.lower() == ".md"
    path = out if is_file else out / SKILL_FILE
    _check_free(path, force)
    card = card_for(open_device(), memory_id, "" if is_file else out.resolve().name)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_private(path, card.encode())
    terminal.report({"path": str(path), "text": card}, f"{card}\nWrote {path}.")


def _approved(device: "Device", order: Order, question: str, yes: bool) -> "Pack":
    """The pack, once the user has seen all of it and agreed."""
    from lapel_edge.sharing.packs import series
    from lapel_edge.sharing.packs.making import make
    from lapel_shared.packs.showing import preview

    memories = memories_for(device, order)
    pack = make(device, memories, order.wording(title_of(device, order, memories)))
    try:
        click.echo(f"{preview(pack)}\n", err=terminal.wants_json())
        advise(device, order, memories)
        terminal.confirm(question, yes)
    except BaseException:
        series.give_back(device, pack.contents)
        raise
    return pack


def _check_free(path: Path, force: bool) -> None:
    if path.exists() and not path.is_file():
        raise BadInput(f"{path} is not a file. Give a file's name.")
    if path.exists() and not force:
        raise BadInput(f"{path} exists. Choose another name, or pass --force to replace it.")
