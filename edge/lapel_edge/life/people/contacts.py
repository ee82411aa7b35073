"""Contact details, from the vault."""

from collections.abc import Iterable

from lapel_edge.device import Device
from lapel_edge.device.vault.vault import essence
from lapel_edge.life.people.person import Person
from lapel_shared.memory import VaultEntry


def details_of(device: Device, person: Person) -> list[tuple[str, str]]:
    """Each kind and value once, newest first."""
    found: dict[str, tuple[str, str]] = {}
    for entry in person.contacts:
        if isinstance(entry.body, VaultEntry) and (value := device.vault.value(entry.id)):
            found.setdefault(essence(value), (entry.body.entry_type, value))
    return list(found.values())


def as_vcards(device: Device, people: Iterable[Person]) -> str:
    import vobject

    cards = []
    for person in people:
        card = vobject.vCard()
        given, _, family = person.name.rpartition(" ")
        card.add("fn").value = person.name
        card.add("n").value = vobject.vcard.Name(
            family=family if given else "", given=given or family
        )
        if len(person.role) == 2:
            card.add("title").value, card.add("org").value = person.role[0], person.role[1:]
        elif person.role:  # one line of a card can be either
            card.add("note").value = person.role[0]
        details = details_of(device, person)
        for kind, value in details:
            if kind == "address":
                card.add("adr").value = vobject.vcard.Address(street=value)
            else:
                card.add("tel" if kind == "phone" else "email").value = value
        cards += [card.serialize()] if details else []
    return "".join(cards)
