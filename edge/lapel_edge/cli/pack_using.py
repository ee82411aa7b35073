"""Using others' packs."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lapel_edge.cli.common import open_device
from lapel_shared.console import terminal
from lapel_shared.console.terminal import say
from lapel_shared.errors import NotFound
from lapel_shared.text.display import count, indented

if TYPE_CHECKING:
    from lapel_edge.device import Device
    from lapel_edge.sharing.packs.records import Installed
    from lapel_shared.packs.file import Pack


@click.command()
@click.argument("name", metavar="FILE|PACK")
def inspect(name: str) -> None:
    """Show all that a pack holds, and who signed it.

    Give a file, or an installed pack's title or the start of its id.
    """
    from lapel_edge.sharing.packs import authors, library, records
    from lapel_edge.sharing.packs.unpacking import memories_of
    from lapel_shared.packs.showing import fingerprint

    device = open_device()
    try:
        is_file = _is_file(name)
        pack = (
            _opened(device, name) if is_file else library.read(device, library.find(device, name))
        )
    except NotFound as error:
        raise NotFound(f"There is no file at {name}. {error}") from None
    contents, warnings = pack.contents, authors.warnings_about(device, pack.contents.author)
    if terminal.wants_json():
        is_installed = any(held.id == pack.id for held in records.installed(device))
        about = {"fingerprint": fingerprint(contents.author.key), "warnings": warnings}
        whole = contents.model_dump(mode="json")
        terminal.print_json({"id": pack.id, **whole, **about, "installed": is_installed})
        return
    say(_summary(pack))
    if contents.persona:
        say(f"\nThe persona's manner:\n{indented(contents.persona.manner)}")
    for memory, item in zip(memories_of(pack), contents.memories, strict=True):
        labels = item.model_dump(include={"entry_type", "resource_type", "path", "speaker", "day"})
        told = (" / ".join(v) if isinstance(v, tuple) else str(v) for v in labels.values() if v)
        say(f"\n{', '.join([f'{memory.type} {memory.id}', *told])}", bold=True)
        say(indented(memory.text))
    terminal.warn(*warnings)


@click.command()
@click.argument("file")
@terminal.yes_option
def install(file: str, yes: bool) -> None:
    """Add someone's pack to what you can search and ask.

    Its memories stay apart from yours, and are always cited with their author. A later version
    from the same author replaces the one that you have.
    """
    from lapel_edge.sharing.packs import authors, library

    device = open_device()
    pack = _opened(device, file)
    earlier = library.in_place_of(device, pack)
    is_new = not earlier or earlier.id != pack.id
    replaced = earlier.version if earlier and is_new else None
    warnings = authors.warnings_about(device, pack.contents.author)
    if is_new:
        if not (yes and terminal.wants_json()):
            say(_summary(pack), err=terminal.wants_json())
        terminal.warn(*warnings)
        terminal.confirm(f"Replace version {replaced}?" if replaced else "Install it?", yes)
    held = library.install(device, pack, terminal.progress_bar)
    told = f"Installed “{held.title}” by {held.author}: {_memories(held.memories)}."
    if held.persona:
        told += f" For its persona, use `lapel ask --as {held.id[: library.SHORT_ID]}`."
    terminal.report(
        _as_json(held) | {"new": is_new, "replaced": replaced, "warnings": warnings},
        told if is_new else f"“{held.title}” is installed already.",
    )


@click.command("list")
def list_packs() -> None:
    """List the installed packs."""
    from lapel_edge.sharing.packs import library, records
    from lapel_shared.packs.showing import fingerprint

    packs = records.installed(open_device())
    rows = (
        [
            held.id[: library.SHORT_ID],
            held.version,
            held.memories,
            f"{held.title}, by {held.author}\nkey {fingerprint(held.key)}"
            + (f"\nAI persona: {held.persona}" if held.persona else ""),
        ]
        for held in packs
    )
    terminal.report_table(
        list(map(_as_json, packs)),
        ["id", "version", "memories", "pack"],
        rows,
        empty="No packs are installed. Try `lapel pack install FILE`.",
    )


@click.command()
@click.argument("name", metavar="PACK")
@terminal.yes_option
def remove(name: str, yes: bool) -> None:
    """Remove a pack and all its memories.

    Give its title, or the start of its id.
    """
    from lapel_edge.sharing.packs import library

    device = open_device()
    held = library.find(device, name)
    what = f"“{held.title}” by {held.author}, with its {_memories(held.memories)}"
    terminal.confirm(f"Remove {what}?", yes)
    library.remove(device, held)
    terminal.report(_as_json(held), f"Removed {what}.")


def _is_file(name: str) -> bool:
    try:
        return Path(name).is_file()
    except OSError:  # a title can be too long for a file's name
        return False


def _opened(device: "Device", file: str) -> "Pack":
    from lapel_edge.sharing.packs.keys import keys_of
    from lapel_shared.packs.encryption import is_encrypted, open_pack
    from lapel_shared.packs.file import read_bytes

    data = read_bytes(Path(file))
    return open_pack(data, [keys_of(device).identity] if is_encrypted(data) else [])


def _summary(pack: "Pack") -> str:
    from lapel_edge.sharing.packs.library import SHORT_ID
    from lapel_shared.packs.showing import fingerprint

    contents = pack.contents
    types = Counter(item.type for item in contents.memories)
    lines = {
        "Pack": f"{contents.title}, version {contents.version} of {contents.created}",
        "Id": pack.id[:SHORT_ID],
        "Author": f"{contents.author.name} (the name is their claim; the signature proves the key)",
        "Key": fingerprint(contents.author.key),
        "Memories": ", ".join(f"{number:,} {kind}" for kind, number in types.items()),
        "Persona": contents.persona and contents.persona.name,
    }
    table = "\n".join(f"{name:<9} {text}" for name, text in lines.items() if text)
    return f"{table}\n{indented(contents.description)}" if contents.description else table


def _memories(number: int) -> str:
    return count(number, "memory", "memories")


def _as_json(held: "Installed") -> dict[str, Any]:
    from lapel_shared.packs.showing import fingerprint

    return held._asdict() | {"fingerprint": fingerprint(held.key)}
