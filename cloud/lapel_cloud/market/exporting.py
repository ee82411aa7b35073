"""A user's part in the market, as lines of their export."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from lapel_cloud.ledger import Ledger, tables
from lapel_cloud.market import communities, viewing
from lapel_cloud.market.floor import Floor, trading
from lapel_shared.market.credits import spell_credits


def lines(ledger: Ledger, user: str) -> list[dict[str, Any]]:
    """Each line has a `type` and a `text`, as a memory's does. None has a key."""
    with trading(ledger, user) as floor:
        parts = (_offers, _grants, _accesses, _postings, _memberships)
        return [line for part in parts for line in part(floor)]


def _offers(floor: Floor) -> Iterator[dict[str, Any]]:
    for row in floor.select(tables.offers, tables.offers.c.owner == floor.user):
        offer = viewing.view(floor, row, whole=True)
        yield _line("offer", offer.outline.title, row.updated) | offer.model_dump(mode="json")


def _grants(floor: Floor) -> Iterator[dict[str, Any]]:
    for grant in floor.select(tables.grants, tables.grants.c.owner == floor.user):
        row = floor.first(tables.offers, tables.offers.c.id == grant.offer)
        title = floor.unseal(row).outline.title if floor.may_see(row) else ""
        yield _line("purchase" if row.audience == "listed" else "share", title, offer=row.id)
        if grant.stars:
            comment = floor.key_of(floor.user).open(grant.sealed, f"review {row.id}").decode()
            text = f"{title}: {grant.stars} of 5 stars. {comment}".strip()
            yield _line("rating", text, offer=row.id, stars=grant.stars, comment=comment)


def _accesses(floor: Floor) -> Iterator[dict[str, Any]]:
    """Who asked for the user's keys, and which keys the user asked for."""
    accesses, offers = tables.accesses, tables.offers
    own = offers.select().with_only_columns(offers.c.id).where(offers.c.owner == floor.user)
    theirs = (accesses.c.owner == floor.user) | accesses.c.offer.in_(own)
    for row in floor.select(accesses, theirs, order_by=accesses.c.time):
        who = floor.name_of(row.owner)
        text = f"{row.action} {row.offer}"
        yield _line("access", text, row.time, actor=who, action=row.action, offer=row.offer)


def _postings(floor: Floor) -> Iterator[dict[str, Any]]:
    postings = tables.postings
    for row in floor.select(postings, postings.c.account == floor.user, order_by=postings.c.time):
        text = f"{'Received' if row.cents > 0 else 'Paid'} {spell_credits(abs(row.cents))}"
        yield _line("posting", text, row.time, cents=row.cents, reason=row.reason, offer=row.offer)


def _memberships(floor: Floor) -> Iterator[dict[str, Any]]:
    for member in floor.select(tables.members, tables.members.c.owner == floor.user):
        row = floor.first(tables.communities, tables.communities.c.id == member.community)
        name = communities.unseal_community(floor, row).name
        yield _line(
            "membership", name, member.joined, role=member.role, subscribed=member.subscribed
        )


def _line(kind: str, text: str, seconds: float = 0, **fields: Any) -> dict[str, Any]:
    time = datetime.fromtimestamp(int(seconds), UTC).isoformat() if seconds else None
    return {"type": kind, "time": time, "text": text, **fields}
