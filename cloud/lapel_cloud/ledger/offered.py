"""Forgetting reaches the market too."""

from collections.abc import Collection

from lapel_cloud.ledger.rows import Rows
from lapel_cloud.ledger.tables import offered_memories, offers


def revoke_offers_of(rows: Rows, forgotten: Collection[str]) -> None:
    """Their keys are erased, and so is what they showed, which may quote what is forgotten."""
    for offer in {row.offer for row in rows.select(offered_memories) if row.memory in forgotten}:
        rows.erased(rows.update(offers, offers.c.id == offer, state="revoked", sealed=b""))
        rows.delete(offered_memories, offered_memories.c.offer == offer)
