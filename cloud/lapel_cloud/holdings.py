"""What the cloud holds for a user."""

from collections.abc import Iterator
from typing import Any

from lapel_cloud.cloud import Cloud


def export(cloud: Cloud, name: str) -> Iterator[dict[str, Any]]:
    """Every memory, then each proposal that its device has yet to collect."""
    user = cloud.ledger.accounts.find(name)
    with cloud.replicas.open(user, embedded=False) as store:
        yield from (memory.as_dict() for memory in store.memories(history=True))
    with cloud.ledger.open(user) as book:
        proposals = book.inbox.proposals()
    yield from (each.memory.as_dict() | {"proposed": True} for each in proposals)
