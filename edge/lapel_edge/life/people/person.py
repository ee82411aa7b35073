"""What is known of a person."""

from dataclasses import dataclass
from datetime import datetime

from lapel_edge.life.people.mentions import mentions, names
from lapel_shared import language
from lapel_shared.language.when import is_plan
from lapel_shared.memory import WEARER, Episodic, Memory, Semantic, VaultEntry
from lapel_shared.store import Store

CONTACT_KINDS = ("email", "phone", "address")
_CARD = "A business card: "


@dataclass(frozen=True)
class Person:
    name: str
    card: Memory | None
    facts: list[Memory]
    contacts: list[Memory]  # vault entries, newest first
    meetings: list[Memory]  # the latest first
    mentions: list[Memory]

    @property
    def role(self) -> list[str]:
        """The title and the organisation, as far as their card gave them."""
        summary = self.card.text.partition("\n")[0] if self.card else ""
        return summary.removeprefix(_CARD).split(", ", 2)[1:]


def look_up(store: Store, name: str, now: datetime) -> Person | None:
    asked, name = name, _untitled(name)
    found = [memory for memory in reversed(mentions(store, name)) if not memory.superseded_by]
    first, *others = name.split()

    def is_them(text: str) -> bool:
        return names(text, first, others)

    cards = [m for m in found if m.text.startswith(_CARD) and is_them(m.text.partition(",")[0])]
    contacts = [m for m in found if is_them(_contact_owner(m))]
    facts = [m for m in found if isinstance(m.body, Semantic) and is_them(m.body.name)]
    met = [
        memory
        for memory in found
        if memory in cards or is_them(memory.speaker) or _tells_of_meeting(memory)
    ]
    met = sorted((m for m in met if time_met(m) <= now), key=time_met, reverse=True)
    full_name = max([asked, *map(_contact_owner, contacts[:1])], key=len)
    return (
        Person(full_name, next(iter(cards), None), facts, contacts, met, found) if found else None
    )


def everyone(store: Store) -> list[str]:
    """Those with contact details, with facts filed under People, or who have spoken."""
    found = {_contact_owner(entry) for entry in store.memories(["vault"])}
    found |= store.threads.speakers()
    for fact in store.memories(["semantic"]):
        if isinstance(fact.body, Semantic) and fact.body.path[:1] == ("People",):
            found.add(fact.body.name)
    found -= {"", WEARER, "Me"}
    # One entry for a person, under the fullest form of their name.
    fullest = {_untitled(name): name for name in sorted(found, key=lambda each: (len(each), each))}
    return sorted(
        name
        for bare, name in fullest.items()
        if not any(other.startswith(f"{bare} ") for other in fullest)
    )


def _untitled(name: str) -> str:
    """A full name is one person with or without a title. "Mr Lee" and "Mrs Lee" are two."""
    title, *rest = name.split() or [""]
    is_titled = title.lower().rstrip(".") in language.words("names.TITLES")
    return " ".join(rest) if is_titled and len(rest) > 1 else name


def time_met(memory: Memory) -> datetime:
    told = memory.body.occurred_at if isinstance(memory.body, Episodic) else None
    return told if told and memory.provenance == "wearer" else memory.time


def _contact_owner(memory: Memory) -> str:
    body = memory.body
    is_contact = isinstance(body, VaultEntry) and body.entry_type in CONTACT_KINDS
    return body.owner if isinstance(body, VaultEntry) and is_contact else ""


def _tells_of_meeting(memory: Memory) -> bool:
    own = memory.provenance == "wearer" and memory.is_source
    together = language.pattern("life.TOGETHER").search(memory.text)
    return own and bool(together) and not is_plan(memory.text)
