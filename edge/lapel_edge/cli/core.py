"""Core memory."""

import sys

import click

from lapel_edge.cli.common import open_device
from lapel_shared.console import terminal
from lapel_shared.memory import Block
from lapel_shared.text import display

_block = click.argument("block", type=click.Choice(["persona", "human"], case_sensitive=False))


@click.group(cls=terminal.Commands, invoke_without_command=True)
@click.pass_context
def core(context: click.Context) -> None:
    """Read or edit core memory, which is stored only on this device.

    The persona block says how you like to be answered, and the human block who you are.

    \b
    lapel core
    lapel core add persona "Answer in one sentence"
    lapel core set human - < about-me.txt
    """
    if not context.invoked_subcommand:
        _show()


@core.command()
@_block
@click.argument("text")
def add(block: Block, text: str) -> None:
    """Add a line to a block."""
    _edit(block, text, replace=False)


@core.command("set")
@_block
@click.argument("text")
def set_block(block: Block, text: str) -> None:
    """Replace a block with TEXT, or with standard input if TEXT is -."""
    _edit(block, text, replace=True)


def _edit(block: Block, text: str, *, replace: bool) -> None:
    from lapel_edge.manage.core_edits import edit_block

    text = sys.stdin.read() if text == "-" else text
    archived, replaced = edit_block(open_device(), block, text, replace=replace)
    for line in replaced:
        terminal.warn(f"This replaces “{line}” To keep both, add that again with “also”.")
    if archived:
        lines = display.count(archived, "line")
        terminal.warn(f"The block reached 90%, so {lines} left it. They can still be searched.")
    _show()


def _show() -> None:
    from lapel_edge.journal.core import BLOCK_CHARACTERS, BLOCKS, lines_of, size_of

    store = open_device().store
    blocks = {block: lines_of(store, block) for block in BLOCKS}
    if terminal.wants_json():
        terminal.print_json({b: "\n".join(each.text for each in ls) for b, ls in blocks.items()})
        return
    for block, lines in blocks.items():
        terminal.say(f"{block}, {size_of(lines) / BLOCK_CHARACTERS:.0%} full", bold=True)
        terminal.say("\n".join(f"  {line.id}  {line.text}" for line in lines) or "  (empty)")
