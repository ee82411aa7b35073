"""Credits, by double entry: each transfer is two postings that sum to zero, and none is changed."""

import time
from datetime import UTC, datetime

import sqlalchemy as sa

from lapel_cloud.ledger import Ledger
from lapel_cloud.ledger.tables import offers, postings
from lapel_cloud.market.transaction import MarketTransaction, trading
from lapel_shared.errors import BadInput, LapelError
from lapel_shared.market.credits import spell_credits
from lapel_shared.market.records import Posting
from lapel_shared.system.ids import derived_id, new_id

OPERATOR = "operator"
"""The one account that goes below zero, by as much as it has issued."""

_POSTINGS_SHOWN = 200


def issue(ledger: Ledger, user: str, cents: int, reference: str = "") -> int:
    """Returns the balance. Under the same `reference`, a repeat issues nothing."""
    if cents <= 0:
        raise BadInput("Issue more than no credits.")
    transfer = derived_id("issued", user, reference) if reference else new_id()
    with trading(ledger, user, writing=True) as market:
        if not market.first(postings, postings.c.account == user, postings.c.transfer == transfer):
            pay(market, OPERATOR, user, cents, "issued", transfer=transfer)
        return balance(market, user)


def pay(
    market: MarketTransaction,
    payer: str,
    payee: str,
    cents: int,
    reason: str,
    *,
    offer: str = "",
    transfer: str = "",
) -> None:
    if payer != OPERATOR and (held := balance(market, payer)) < cents:
        raise LapelError(
            f"That costs {spell_credits(cents)}, and you have {spell_credits(held)}. "
            "Ask the cloud's operator for more."
        )
    both = {"transfer": transfer or new_id(), "time": time.time(), "reason": reason, "offer": offer}
    for account, signed in ((payer, -cents), (payee, cents)) if cents else ():
        market.insert(postings, account=account, cents=signed, **both)


def balance(market: MarketTransaction, account: str) -> int:
    query = sa.select(sa.func.sum(postings.c.cents)).where(postings.c.account == account)
    return int(market.connection.scalar(query) or 0)


def balances(ledger: Ledger) -> dict[str, int]:
    """By account, the operator's included."""
    query = sa.select(postings.c.account, sa.func.sum(postings.c.cents))
    with ledger.db.transaction(writing=False) as connection:
        found = connection.execute(query.group_by(postings.c.account))
        return {account: int(cents) for account, cents in found}


def statement(ledger: Ledger, user: str) -> list[Posting]:
    """The latest, newest first."""
    query = postings.select().where(postings.c.account == user).order_by(postings.c.time.desc())
    with trading(ledger, user) as market:
        return [
            Posting(
                time=datetime.fromtimestamp(int(row.time), UTC),
                cents=row.cents,
                reason=row.reason,
                title=market.unseal(offer).outline.title if offer else "",
            )
            for row in market.connection.execute(query.limit(_POSTINGS_SHOWN)).all()
            for offer in [market.first(offers, offers.c.id == row.offer)]
        ]


def close_account(market: MarketTransaction) -> None:
    """Its balance goes back, and its postings lose their name, which a newcomer could take."""
    pay(market, market.user, OPERATOR, balance(market, market.user), "closed")
    market.update(postings, postings.c.account == market.user, account=f"closed {new_id()}")
