"""People."""

import click

from lapel_edge.cli.common import open_device, print_memories
from lapel_shared.console import terminal
from lapel_shared.errors import NotFound
from lapel_shared.system.clock import spell_day


@click.command()
@click.argument("name", nargs=-1)
@click.option("--vcard", is_flag=True, help="Print contact details as vCard.")
def people(name: tuple[str, ...], vcard: bool) -> None:
    """List the people you know of, or show one.

    \b
    lapel people Mara
    lapel people --vcard > contacts.vcf
    """
    from lapel_edge.life.people.contacts import as_vcards, details_of
    from lapel_edge.life.people.person import everyone, look_up, time_met

    device, wanted = open_device(), " ".join(name)
    names = [wanted] if wanted else everyone(device.store)
    if not wanted and not vcard:
        terminal.report(names, "\n".join(names) or "Nobody yet. Add a business card or a note.")
        return
    found = list(filter(None, (look_up(device.store, each, device.now()) for each in names)))
    if wanted and not found:
        raise NotFound(f"No memory mentions {wanted}. `lapel people` lists those known.")
    if vcard:
        cards = as_vcards(device, found)
        terminal.print_json({"vcard": cards}) if terminal.wants_json() else click.echo(
            cards, nl=False
        )
        return
    (person,) = found
    contacts, met = details_of(device, person), next(map(time_met, person.meetings), None)
    lines = [
        ", ".join([person.name, *person.role]),
        *(f"{kind}: {value}" for kind, value in contacts),
    ]
    lines += [device.vault.fill(fact.text) for fact in person.facts]
    lines += [f"Last met on {spell_day(met)}."] if met else []
    terminal.report(
        {
            "name": person.name,
            "role": person.role,
            "contacts": [{"kind": kind, "value": value} for kind, value in contacts],
            "facts": [fact.text for fact in person.facts],
            "last_met": met and met.isoformat(),
            "memories": [memory.id for memory in person.mentions],
        },
        "\n".join(lines) + "\n",
    )
    if not terminal.wants_json():
        print_memories([memory for memory in person.mentions if memory.is_source][:10])
