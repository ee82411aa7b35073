"""Credits, by double entry: each transfer is two postings that sum to zero, and none is changed."""

import time
from datetime import UTC, datetime

import sqlalchemy as sa

from lapel_cloud.ledger import Ledger
from lapel_cloud.ledger.tables import offers, postings
from lapel_cloud.market.floor import Floor, trading
from lapel_shared.errors import BadInput, LapelError
from lapel_shared.ids import derived_id, new_id
from lapel_shared.market.credits import spell_credits
from lapel_shared.market.records import Posting

OPERATOR = "operator"
"""The one account that goes below zero, by as much as it has issued."""

_POSTINGS_SHOWN = 200


def issue(ledger: Ledger, user: str, cents: int, reference: str = "") -> int:
    """Returns the balance. Under the same `reference`, a repeat issues nothing."""
    if cents <= 0:
        raise BadInput("Issue more than no credits.")
    transfer = derived_id("issued", user, reference) if reference else new_id()
    with trading(ledger, user, writing=True) as floor:
        if not floor.first(postings, postings.c.account == user, postings.c.transfer == transfer):
            pay(floor, OPERATOR, user, cents, "issued", transfer=transfer)
        return balance(floor, user)


def pay(
    floor: Floor,
    payer: str,
    payee: str,
    cents: int,
    reason: str,
    *,
    offer: str = "",
    transfer: str = "",
) -> None:
    if payer != OPERATOR and (held := balance(floor, payer)) < cents:
        raise LapelError(
            f"That costs {spell_credits(cents)}, and you have {spell_credits(held)}. "
            "Ask the cloud's operator for more."
        )
    both = {"transfer": transfer or new_id(), "time": time.time(), "reason": reason, "offer": offer}
    for account, signed in ((payer, -cents), (payee, cents)) if cents else ():
        floor.insert(postings, account=account, cents=signed, **both)


def balance(floor: Floor, account: str) -> int:
    query = sa.select(sa.func.sum(postings.c.cents)).where(postings.c.account == account)
    return int(floor.connection.scalar(query) or 0)


def balances(ledger: Ledger) -> dict[str, int]:
    """By account, the operator's included."""
    query = sa.select(postings.c.account, sa.func.sum(postings.c.cents))
    with ledger.db.transaction(writing=False) as connection:
        found = connection.execute(query.group_by(postings.c.account))
        return {account: int(cents) for account, cents in found}


def statement(ledger: Ledger, user: str) -> list[Posting]:
    """The latest, newest first."""
    query = postings.select().where(postings.c.account == user).order_by(postings.c.time.desc())
    with trading(ledger, user) as floor:
        return [
            Posting(
                time=datetime.fromtimestamp(int(row.time), UTC),
                cents=row.cents,
                reason=row.reason,
                title=floor.unseal(offer).outline.title if offer else "",
            )
            for row in floor.connection.execute(query.limit(_POSTINGS_SHOWN)).all()
            for offer in [floor.first(offers, offers.c.id == row.offer)]
        ]


def close_account(floor: Floor) -> None:
    """Its balance goes back, and its postings lose their name, which a newcomer could take."""
    pay(floor, floor.user, OPERATOR, balance(floor, floor.user), "closed")
    floor.update(postings, postings.c.account == floor.user, account=f"closed {new_id()}")
