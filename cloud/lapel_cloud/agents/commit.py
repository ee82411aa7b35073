"""Writing a plan to the ledger, inside the transaction that also settles its batches."""

import re
from collections.abc import Collection, Iterable

from lapel_cloud.agents.plan import Plan
from lapel_cloud.ledger import Book
from lapel_shared.memory import Memory, Proposal, VaultEntry, may_replace
from lapel_shared.placeholders import PLACEHOLDER, placeholder
from lapel_shared.store import Store
from lapel_shared.store.passages import EVERYTHING

_MOST_COPIES = 10_000


def is_stale(book: Book, plan: Plan) -> bool:
    """Whether something that the plan was made from has been forgotten or edited since."""
    latest = {each.id: each.version for each in book.log.memories({m.id for m in plan.shown})}
    return any(latest.get(memory.id) != memory.version for memory in plan.shown)


def copies_of_secrets(store: Store, plan: Plan) -> set[str]:
    """The memories that hold a secret which the device missed and the vault manager noticed."""
    found = [
        passage
        for proposal in plan.proposals
        if proposal.value
        for passage in store.passages.containing(proposal.value, _MOST_COPIES, EVERYTHING)
    ]
    return {passage.memory for passage in store.passages.fetch(found)}


def commit(
    book: Book, plan: Plan, device: str, captures: Collection[str], copies: Iterable[str]
) -> None:
    allowed = [
        memory
        for memory in plan.memories
        if not book.log.is_barred(memory.type, set(memory.sources).intersection(captures))
    ]
    secrets = [proposal for proposal in plan.proposals if proposal.value]
    book.write([_scrubbed(memory, secrets) for memory in allowed], device)
    for memory in book.log.memories({*captures, *copies}) if secrets else ():
        if (clean := _scrubbed(memory, secrets)) != memory:
            book.write([clean.edited()], device)
    for proposal in plan.proposals:
        clean = _scrubbed(proposal.memory, secrets)
        book.inbox.propose(device, proposal.model_copy(update={"memory": clean}))


def _scrubbed(memory: Memory, secrets: Iterable[Proposal]) -> Memory:
    for secret in secrets:
        entry = secret.memory
        # Or a sign could have any word struck out of the wearer's notes.
        if isinstance(entry.body, VaultEntry) and may_replace(entry.provenance, memory.provenance):
            memory = _swap(memory, secret.value, placeholder(entry.body.entry_type, entry.id))
    return memory


def _swap(memory: Memory, value: str, stand_in: str) -> Memory:
    pattern = re.compile(f"{PLACEHOLDER.pattern}|(?i:{re.escape(value)})")
    swapped = memory.rewritten(
        lambda text: pattern.sub(lambda match: match[0] if match["id"] else stand_in, text)
    )
    # The rules build a slot's name from the words of the fact.
    holds_value = value.casefold() in memory.slot.casefold()
    return swapped.model_copy(update={"slot": ""}) if holds_value else swapped
