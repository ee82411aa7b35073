"""Which held facts a new one ends, where their slots differ: "I sold the Fabia".

The device that captures a source settles this once, and names them in the new fact. So replicas
agree, the ended fact stays as history, and forgetting the ending brings it back.
"""

from collections.abc import Iterator

from lapel_shared import language
from lapel_shared.language.base.claims import ASPECTS, Claim, slug
from lapel_shared.language.stop_words import key_terms
from lapel_shared.memory import Memory, Semantic, may_replace
from lapel_shared.rules.derivation import findings
from lapel_shared.store import Store

_SETTLED = (2, "")  # outranks the same fact as a replica derives it from the source alone
_OF_THINGS = ("Belongings", "Details")
_IN_USE = ("uses", "takes", "consumes", "plays")


def derive_against(store: Store, source: Memory) -> list[Memory]:
    """What `derive_memories` gives, with the same ids, each naming the facts that it ends."""
    found = {}
    for memory, _, claim in findings(source):
        found[memory.id] = _settled(store, memory, claim) if claim and memory.slot else memory
    return list(found.values())


def _settled(store: Store, memory: Memory, claim: Claim) -> Memory:
    ended = _current(store, memory, *_under_other_titles(claim))
    slot = memory.slot
    if claim.ends:
        facts = _named_by(store, memory, claim)
        ended += _current(store, memory, *(fact.slot for fact in facts if fact.slot != slot))
        # To leave one job says nothing of the other, which has the slot.
        holders = _current(store, memory, slot) if claim.denied else []
        if holders and not any(fact.slot == slot for fact in facts) and not _is_of_thing(claim):
            slot = f"{slot}/{slug(claim.ends)}"
    if not ended and slot == memory.slot:
        return memory
    older = tuple(each.id for each in ended if each.slot != slot)
    return memory.model_copy(update={"slot": slot, "supersedes": older, "version": _SETTLED})


def _under_other_titles(claim: Claim) -> Iterator[str]:
    """A full name is one person with or without a title. "Mr Lee" and "Mrs Lee" are two."""
    titles = language.words("names.TITLES")
    first, *rest = claim.subject.key.split("-")
    name = rest if first in titles else [first, *rest]
    if len(name) > 1 and claim.subject.branch == "People" and "/" not in claim.subject.key:
        for title in sorted({"", *titles} - {first if first in titles else ""}):
            yield f"{'-'.join(filter(None, [title, *name]))}/{claim.relation}"


def _current(store: Store, memory: Memory, *slots: str) -> list[Memory]:
    held = (
        m for slot in slots for m in store.get_many(store.holders(memory.type, slot, memory.id))
    )
    return [each for each in held if _may_end(memory, each)]


def _may_end(memory: Memory, older: Memory) -> bool:
    is_earlier = older.time <= memory.time and older.sources != memory.sources
    is_current = older.superseded_by in (None, memory.id)  # it is read again when corrected
    return is_earlier and is_current and may_replace(memory.provenance, older.provenance)


def _named_by(store: Store, memory: Memory, claim: Claim) -> list[Memory]:
    """None, if its words fit more than one thing."""
    if not (wanted := key_terms(claim.ends)):
        return []
    sieve = store.select(type="semantic").unless(slot="").holding_any(wanted[-1][:3])
    held = [each for each in store.get_many(sieve.ids()) if _may_end(memory, each)]
    fitting = [each for each in held if _fits(each, claim, wanted)]
    return fitting if len({_parts(each.slot)[0] for each in fitting}) == 1 else []


def _fits(fact: Memory, claim: Claim, wanted: list[str]) -> bool:
    thing, aspect = _parts(fact.slot)
    owner, _, relation = thing.partition("/")
    name = key_terms(thing.replace("/", " ").replace("-", " "))
    is_thing = isinstance(fact.body, Semantic) and fact.body.path[-1:] in [(t,) for t in _OF_THINGS]
    is_theirs = owner == claim.subject.key
    by_name = name[-1:] == wanted[-1:] and set(wanted) <= set(name)
    by_value = is_theirs and not aspect and set(wanted) <= set(key_terms(fact.text)) - set(name)
    if _is_of_thing(claim) and claim.denied:
        return is_thing and is_theirs and (by_name or by_value)
    if _is_of_thing(claim):
        by_name = by_name or (is_theirs and name[-1:] == wanted[-1:] and set(name) <= set(wanted))
        return is_thing and by_name and aspect == _parts(claim.slot)[1]
    kind, own_kind = relation.partition("/")[0], claim.relation.partition("/")[0]
    is_alike = kind == own_kind or (own_kind in _IN_USE and (kind in _IN_USE or is_thing))
    return is_alike and is_theirs and (by_value or (by_name and (kind in _IN_USE or not is_thing)))


def _is_of_thing(claim: Claim) -> bool:
    return claim.topic in _OF_THINGS and not claim.relation.startswith(_IN_USE)


def _parts(slot: str) -> tuple[str, str]:
    """Whose what it is, and which aspect of it."""
    thing, _, aspect = slot.rpartition("/")
    return (thing, aspect) if aspect in ASPECTS else (slot, "")
