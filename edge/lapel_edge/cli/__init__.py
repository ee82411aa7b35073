"""The `lapel` command. Each subcommand imports what it needs, so that all start quickly."""

import click

from lapel_edge.cli import (
    adding,
    backups,
    bench,
    communities,
    core,
    dashboard,
    day,
    demo,
    looking,
    market,
    meetings,
    models,
    packs,
    pairing,
    people,
    places,
    programs,
    recalling,
    reminders,
    sharing,
    syncing,
    ui,
    vault,
    wearing,
)
from lapel_shared.console import terminal


@click.group(cls=terminal.Commands)
@click.version_option(package_name="lapel")
def main() -> None:
    """Lapel, a memory you wear. It works on this device alone; a cloud is optional.

    \b
    lapel remember "I parked on level 3"
    lapel add ~/Pictures/card.jpg notes/
    lapel ask "Where did I park?"

    Memories are kept, encrypted, in the folder that LAPEL_HOME names.
    """
    terminal.show_warnings()


for module in (
    adding,
    recalling,
    wearing,
    meetings,
    day,
    people,
    places,
    reminders,
    looking,
    core,
    vault,
    backups,
    pairing,
    syncing,
    dashboard,
    ui,
    programs,
    packs,
    sharing,
    market,
    communities,
    models,
    demo,
    bench,
):
    for command in module.COMMANDS:
        main.add_command(command)
