"""Places."""

import click

from lapel_edge.cli.common import open_device
from lapel_shared.console import terminal
from lapel_shared.console.terminal import confirm
from lapel_shared.text import display

_FREQUENT = 20
_place = click.argument("place", metavar="ID")


@click.group(cls=terminal.Commands, invoke_without_command=True)
@click.option("--all", "every", is_flag=True, help=f"Not just the {_FREQUENT} most visited.")
@click.pass_context
def places(context: click.Context, every: bool) -> None:
    """List the places where you stay, name them, or keep them private.

    Positions come from gpsd, GPX and NMEA files, and photos. They stay on this device.

    \b
    lapel add walk.gpx
    lapel places name 3 "the office"
    lapel places private home
    """
    if context.invoked_subcommand:
        return
    from lapel_edge.life.places.editing import listed

    found = listed(open_device())
    found = [each for n, each in enumerate(found) if every or n < _FREQUENT or each["private"]]
    rows = (
        [
            each["id"],
            (each["name"] or "(no name)")
            + " (suggested)" * each["suggested"]
            + " (private)" * each["private"],
            each["visits"],
            f"{each['hours']:.1f}",
            (each["last_visit"] or "")[:10],
            each["link"],
        ]
        for each in found
    )
    terminal.report_table(
        found,
        ["id", "name", "visits", "hours", "last", "where"],
        rows,
        empty="No places yet. Add a GPX track or geotagged photos, or set places.gpsd.",
    )


@places.command()
@_place
@click.argument("words", metavar="NAME", nargs=-1, required=True)
def name(place: str, words: tuple[str, ...]) -> None:
    """Name a place. Its memories take the name, and it is synced with them."""
    from lapel_edge.intake.recorder import index_new_memories
    from lapel_edge.life.places import editing

    device, chosen = open_device(), " ".join(words)
    found = editing.find(device, place)
    editing.rename(device, found, chosen)
    index_new_memories(device, terminal.progress_bar)
    terminal.report({"id": found.id, "name": chosen}, f"Place {found.id} is now {chosen}.")


@places.command()
@_place
def private(place: str) -> None:
    """Pause the camera and listening whenever you are there."""
    if not _set_private(place, True, "Recording pauses there."):
        terminal.warn("That needs a live position. Set places.gpsd; see `lapel settings`.")


@places.command()
@_place
def public(place: str) -> None:
    """Record there again."""
    _set_private(place, False, "Recording goes on there.")


@places.command()
@_place
@terminal.yes_option
def forget(place: str, yes: bool) -> None:
    """Erase a place and its positions. Its memories stay, without its name."""
    from lapel_edge.intake.recorder import index_new_memories
    from lapel_edge.life.places import editing

    device = open_device()
    found = editing.find(device, place)
    unguarded = " It will no longer be private." if found.private else ""
    confirm(f"Forget {display.plain(found.name) or 'this place'} for good?{unguarded}", yes)
    editing.forget(device, found)
    index_new_memories(device, terminal.progress_bar)
    terminal.report({"forgotten": found.id}, f"Forgot place {found.id}.{unguarded}")


def _set_private(place: str, wanted: bool, told: str) -> bool:
    """Returns whether there is a receiver to tell when the wearer is there."""
    from lapel_edge.life.places import editing

    device = open_device()
    found = editing.find(device, place)
    editing.set_private(device, found.id, wanted, device.now())
    terminal.report({"id": found.id, "private": wanted}, told)
    return bool(device.settings.places.gpsd)
