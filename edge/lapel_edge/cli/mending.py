"""Putting right what the guard took or missed, and keeping a memory on the device."""

import sys

import click

from lapel_edge.cli.common import gist, open_device
from lapel_shared.console import terminal
from lapel_shared.errors import BadInput
from lapel_shared.text.display import count


@click.command()
@click.argument("memory_id", metavar="[ID]", default="")
@click.option("--undo", is_flag=True, help="Let it be synced like any other.")
def private(memory_id: str, undo: bool) -> None:
    """Keep a memory, or else your last note, on this device only.

    The cloud and your other devices erase it at their next sync, and here it gets a new id. For a
    new note, use `lapel remember --private`.
    """
    from lapel_edge.manage import privacy

    device = open_device()
    memory = privacy.find(device, memory_id)
    if undo:
        ids = [each.id for each in privacy.let_go(device, [memory])]
        told = "It will leave at the next sync." if ids else "It was not private."
    else:
        ids = [each.id for each in privacy.keep_private(device, [memory])]
        told = f"Private, as {', '.join(ids[:5])}. Any copy elsewhere goes at the next sync."
    terminal.report({"private": not undo, "ids": ids}, told)


@click.command()
@click.argument("memory_id", metavar="[ID]", default="")
@click.option(
    "--value", metavar="WORDS", help="Which words. Give - to type them on standard input."
)
def secret(memory_id: str, value: str | None) -> None:
    """Move a secret that was missed to the vault, from a memory or else your last note.

    It is struck out of every memory, and elsewhere at the next sync. If it is unclear which words
    are meant, the memory is private until you say.

    \b
    lapel secret
    lapel secret 4fz7 --value "blue heron"
    """
    from lapel_edge.manage import privacy
    from lapel_edge.manage.missed_secrets import make_secret

    device = open_device()
    if value is not None and not (value := sys.stdin.read() if value == "-" else value).strip():
        raise BadInput("The value is empty. Give the secret's words, or leave --value out.")
    done = make_secret(device, [privacy.find(device, memory_id)], value or "")
    if done.unclear and not sys.stdin.isatty():
        held = done.memories[0].id
        raise BadInput(
            f"It is unclear which words are the secret, so the memory is private for now, as "
            f"{held}. Name them with `lapel secret {held} --value WORDS`."
        )
    if done.unclear:
        terminal.warn(f"Private until you say which words are the secret: {gist(done.memories[0])}")
        done = make_secret(device, done.memories, click.prompt("Which words", err=True))
    told = "Its secret is in the vault already. To move other words, give --value."
    if done.entry:
        struck = count(done.changed, "memory", "memories")
        told = f"Moved to the vault as {done.entry.id}, and struck out of {struck}."
    ids = [each.id for each in done.memories]
    terminal.report(
        {"entry": done.entry and done.entry.id, "ids": ids, "changed": done.changed},
        f"{told}\nIt reads: {gist(done.memories[0])}",
    )


@click.command("not-secret")
@click.argument("memory_id", metavar="[ID]", default="")
@terminal.yes_option
def not_secret(memory_id: str, yes: bool) -> None:
    """Put back a value that went to the vault by mistake.

    Give the id of the vault entry, or of the memory; or none, for your last note. The value then
    leaves with its memories. A sealed one needs the passphrase.
    """
    from lapel_edge.manage import privacy
    from lapel_edge.manage.false_secrets import entries_in, name_of, put_back

    device = open_device()
    entries = entries_in(device, [privacy.find(device, memory_id)])
    if len(entries) != 1:
        listed = ", ".join(f"{each.id} ({name_of(each)})" for each in entries)
        several = f"It has several secrets. Give the id of one: {listed}."
        raise BadInput(several if entries else "Nothing of that memory is in the vault.")
    terminal.confirm(f"Take “{name_of(entries[0])}” out of the vault, and let it be synced?", yes)
    done = put_back(device, entries[0])
    told = f"Put back in {count(len(done.memories), 'memory', 'memories')}."
    if done.remaining:
        told += f" The same value stays in {count(done.remaining, 'other entry', 'other entries')}."
    terminal.report({"ids": [m.id for m in done.memories], "remaining": done.remaining}, told)
