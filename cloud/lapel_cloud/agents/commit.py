"""Writing a plan to the ledger, inside the transaction that also settles its batches."""

from collections.abc import Collection, Iterable

from lapel_cloud.agents.plan import Plan
from lapel_cloud.ledger import UserLedger
from lapel_shared.edits.scrubbing import holders, scrubbed
from lapel_shared.memory import Memory, Proposal
from lapel_shared.store import Store


def is_stale(user_ledger: UserLedger, plan: Plan) -> bool:
    """Whether something that the plan was made from has been forgotten or edited since."""
    latest = {
        each.id: each.version for each in user_ledger.log.memories({m.id for m in plan.shown})
    }
    return any(latest.get(memory.id) != memory.version for memory in plan.shown)


def copies_of_secrets(store: Store, plan: Plan, captures: Collection[str]) -> set[str]:
    """The memories that hold a secret which the device missed and the vault manager noticed.

    What the world calls a secret is struck from its own batch alone.
    """
    return {
        memory.id
        for secret in plan.proposals
        for memory in (holders(store, secret.value) if secret.value else ())
        if secret.memory.provenance == "wearer" or any(s in captures for s in memory.sources)
    }


def commit(
    user_ledger: UserLedger,
    plan: Plan,
    device: str,
    captures: Collection[str],
    copies: Iterable[str],
) -> None:
    allowed = [
        memory
        for memory in plan.memories
        if not user_ledger.log.is_barred(memory.type, set(memory.sources).intersection(captures))
    ]
    secrets = [proposal for proposal in plan.proposals if proposal.value]
    user_ledger.write([_without(secrets, memory) for memory in allowed], device)
    for memory in user_ledger.log.memories({*captures, *copies}) if secrets else ():
        if (clean := _without(secrets, memory)) != memory:
            user_ledger.write([clean.edited()], device)
    for proposal in plan.proposals:
        clean = _without(secrets, proposal.memory)
        user_ledger.inbox.propose(device, proposal.model_copy(update={"memory": clean}))


def _without(secrets: Iterable[Proposal], memory: Memory) -> Memory:
    for secret in secrets:
        memory = scrubbed(memory, secret.memory, secret.value)
    return memory
