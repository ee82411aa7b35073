"""The options that say what goes in a pack, for every command that makes one.

@click.command()
@pack_options
def publish(order: Order, ...) -> None:
    with approved(device, order, "Publish it?", yes) as pack:
        ...
"""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any

import click

from lapel_edge.cli.common import now_option, time_of
from lapel_shared import terminal
from lapel_shared.errors import BadInput
from lapel_shared.memory import SYNCED_TYPES, Memory, MemoryType
from lapel_shared.placeholders import without_ids
from lapel_shared.text.passages import shorten

if TYPE_CHECKING:
    from lapel_edge.device import Device
    from lapel_shared.packs.file import Pack


@dataclass(frozen=True)
class Order:
    """What the user asked for."""

    query: tuple[str, ...]
    title: str | None
    description: str
    author: str
    types: tuple[MemoryType, ...]
    episodes: bool
    since: str | None
    until: str | None
    limit: int
    without: tuple[str, ...]
    anonymous: bool
    hide: tuple[str, ...]
    keep: tuple[str, ...]
    persona: str | None
    manner: str
    now: str | None


_OPTIONS = (
    click.argument("query", nargs=-1, required=True),
    click.option("--title", help="The same title again makes the next version."),
    click.option("--description", default="", help="What it is for, in a few lines."),
    click.option("--author", default="", metavar="NAME", help="Your name. It is remembered."),
    click.option(
        "--type",
        "types",
        type=click.Choice(SYNCED_TYPES, case_sensitive=False),
        multiple=True,
        help="Only this type. May be repeated.",
    ),
    click.option("--episodes", is_flag=True, help="Notes, sights and what was said, too."),
    click.option("--since", metavar="TIME", help="Only memories from then on."),
    click.option("--until", metavar="TIME", help="Only memories up to then."),
    click.option(
        "-n",
        "limit",
        type=click.IntRange(1, 2000),
        default=50,
        show_default=True,
        help="The most memories to gather.",
    ),
    click.option("--without", metavar="ID", multiple=True, help="Leave this memory out."),
    click.option("--anonymous", is_flag=True, help="Replace names, and sign with a one-off key."),
    click.option(
        "--hide", metavar="NAME", multiple=True, help="Replace this name, wherever it is."
    ),
    click.option("--keep", metavar="WORD", multiple=True, help="This is no name: leave it."),
    click.option("--persona", metavar="NAME", help="Who answers from this pack."),
    click.option("--manner", default="", help="Who the persona is, and how it speaks."),
    now_option,
)


def pack_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds QUERY and the options, which the command gets as one argument, `order`."""

    @functools.wraps(command)
    def with_order(**given: Any) -> None:
        command(order=Order(**{f.name: given.pop(f.name) for f in fields(Order)}), **given)

    decorated: Callable[..., None] = with_order
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated


def memories_for(device: "Device", order: Order) -> list[Memory]:
    from lapel_edge.packs.selecting import select
    from lapel_shared.packs.gathering import DEFAULT_TYPES

    types = order.types or DEFAULT_TYPES
    return select(
        device,
        " ".join(order.query),
        types=(*types, "episodic") if order.episodes and "episodic" not in types else types,
        since=order.since,
        until=order.until,
        limit=order.limit,
        without=order.without,
        now=time_of(device, order.now),
    )


def pack_for(
    device: "Device", order: Order, memories: list[Memory], follows: tuple[str, int] | None = None
) -> "Pack":
    from lapel_edge.packs.making import make
    from lapel_edge.packs.selecting import title_for
    from lapel_shared.packs.contents import Persona

    if order.manner and order.persona is None:
        raise BadInput("A manner belongs to a persona. Name it with --persona.")
    return make(
        device,
        memories,
        title=order.title or title_for(device, " ".join(order.query), memories[0]),
        description=order.description,
        author=order.author,
        anonymous=order.anonymous,
        # Unchecked here, since `make` cleanses it and then checks it.
        persona=None
        if order.persona is None
        else Persona.model_construct(name=order.persona, manner=order.manner),
        follows=follows,
        hide=order.hide,
        keep=order.keep,
    )


@contextmanager
def approved(
    device: "Device",
    order: Order,
    question: str,
    yes: bool,
    follows: tuple[str, int] | None = None,
) -> Iterator["Pack"]:
    """The pack, once the user has seen all of it and agreed."""
    from lapel_edge.packs import series
    from lapel_edge.packs.making import preview

    memories = memories_for(device, order)
    pack = pack_for(device, order, memories, follows)
    try:
        click.echo(f"{preview(pack)}\n", err=terminal.wants_json())
        for line in _advice(device, order, memories):
            click.secho(terminal.plain(line), err=True, dim=True)
        terminal.confirm(question, yes)
    except BaseException:
        series.give_back(device, pack.contents)
        raise
    yield pack


def _advice(device: "Device", order: Order, memories: list[Memory]) -> Iterator[str]:
    from lapel_shared.packs.gathering import documents_left_out

    def row(memory: Memory) -> str:
        # A name here would look like one that the pack had missed.
        opening = "" if order.anonymous or order.hide else memory.text.partition("\n")[0]
        told = shorten(without_ids(device.guard.screen_question(opening)), 60)
        return f"  {memory.id}  {memory.type:10}  {told}".rstrip()

    yield "It comes from these memories, whose ids stay here. Drop one with --without ID."
    yield from map(row, memories)
    if documents := documents_left_out(device.store, memories):
        yield "These documents stay here too. To put one in, add its id to the query."
        yield from map(row, documents)
    if len(memories) >= order.limit:
        yield f"More than these {order.limit} may match. Raise -n to gather them."
    if order.anonymous:
        yield "Read it through: --hide NAME replaces a missed name, and --keep WORD spares a word."
