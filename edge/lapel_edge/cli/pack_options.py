"""The options that say what goes in a pack, for every command that makes one."""

import functools
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any

import click

from lapel_edge.cli.common import now_option, time_of
from lapel_shared.errors import BadInput, NotFound
from lapel_shared.memory import SYNCED_TYPES, Memory, MemoryType
from lapel_shared.text import display
from lapel_shared.text.passages import shorten
from lapel_shared.text.placeholders import without_ids

if TYPE_CHECKING:
    from lapel_edge.device import Device
    from lapel_edge.sharing.packs.making import Wording
    from lapel_shared.packs.contents import Persona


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

    def wording(self, title: str, preview: str | None = None) -> "Wording":
        from lapel_edge.sharing.packs.making import Wording

        alike = ("description", "author", "anonymous", "hide", "keep")
        given = {name: getattr(self, name) for name in alike}
        return Wording(title, preview=preview, persona=self.played, **given)

    @property
    def played(self) -> "Persona | None":
        """Unchecked, since it is cleansed first."""
        from lapel_shared.packs.contents import Persona

        if self.persona is not None:
            return Persona.model_construct(name=self.persona, manner=self.manner)
        if self.manner:
            raise BadInput("A manner belongs to a persona. Name it with --persona.")
        return None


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
    try:
        return _selected(device, order)
    except NotFound:
        if not (episodes := _episodes_left_out(device, order, [])):
            raise
        raise NotFound(
            f"That matches only {display.count(len(episodes), 'episode')}: notes, sights or what "
            "was said. Add --episodes to put such memories in."
        ) from None


def title_of(device: "Device", order: Order, memories: Sequence[Memory]) -> str:
    from lapel_edge.sharing.packs.selecting import title_for

    return order.title or title_for(device, " ".join(order.query), memories[0])


def advise(device: "Device", order: Order, memories: Sequence[Memory]) -> None:
    """Says where a pack came from and what stayed out, and how to change that."""
    for line in _advice(device, order, memories):
        click.secho(display.plain(line), err=True, dim=True)


def _selected(device: "Device", order: Order) -> list[Memory]:
    from lapel_edge.sharing.packs.selecting import select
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


def _episodes_left_out(device: "Device", order: Order, chosen: Sequence[Memory]) -> list[Memory]:
    """Those that --episodes would add, less any that the chosen memories were drawn from."""
    told = {each for memory in chosen for each in (memory.id, *memory.sources)}
    if order.query and not (order.episodes or order.types):
        with suppress(NotFound):
            found = _selected(device, replace(order, episodes=True))
            return [each for each in found if each.type == "episodic" and each.id not in told]
    return []


def _advice(device: "Device", order: Order, memories: Sequence[Memory]) -> Iterator[str]:
    from lapel_shared.packs.gathering import documents_left_out

    def row(memory: Memory) -> str:
        # A name here would look like one that the pack had missed.
        opening = "" if order.anonymous or order.hide else memory.text.partition("\n")[0]
        told = shorten(without_ids(device.guard.screen_question(opening)), 60)
        return f"  {memory.id}  {memory.type:10}  {told}".rstrip()

    yield "It comes from these memories, whose ids no reader sees. Drop one with --without ID."
    yield from map(row, memories)
    if documents := documents_left_out(device.store, memories):
        yield "These documents stay here. To put one in, add its id to the query."
        yield from map(row, documents)
    if episodes := _episodes_left_out(device, order, memories):
        more = display.count(len(episodes), "matching episode")
        yield f"It leaves out {more}: notes, sights or what was said. --episodes adds them."
    if len(memories) >= order.limit:
        yield f"More than these {order.limit} may match. Raise -n to gather them."
    if order.anonymous:
        yield "Read it through: --hide NAME replaces a missed name, and --keep WORD spares a word."
