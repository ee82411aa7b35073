"""Texts typed in the dashboard, which nobody else sees until a device has passed them."""

from typing import Literal

from lapel_cloud.ledger import Ledger
from lapel_cloud.ledger.tables import waiting_texts
from lapel_cloud.market.transaction import MarketTransaction, trading
from lapel_shared.errors import LapelError
from lapel_shared.memory import Record

_MOST = 50


class Waiting(Record):
    kind: Literal["comment", "community"]
    text: str
    # For a community:
    name: str = ""
    is_new: bool = False
    is_open: bool = False
    problem: str = ""  # why it could not be started


def of_user(ledger: Ledger, user: str) -> dict[str, Waiting]:
    with trading(ledger, user) as market:
        return held(market)


def withdraw(ledger: Ledger, user: str, subject: str) -> None:
    with trading(ledger, user, writing=True) as market:
        drop(market, subject)


def held(market: MarketTransaction) -> dict[str, Waiting]:
    """By the id of the offer or the community."""
    own = market.own
    return {
        row.subject: Waiting.model_validate_json(own.key.open(row.sealed, f"text {row.subject}"))
        for row in own.select(waiting_texts, order_by=waiting_texts.c.subject)
    }


def hold(market: MarketTransaction, subject: str, waiting: Waiting) -> None:
    drop(market, subject)
    if len((own := market.own).select(waiting_texts)) >= _MOST:
        raise LapelError(f"{_MOST} texts already wait for your device. Run `lapel sync` first.")
    sealed = own.key.seal(waiting.to_json().encode(), f"text {subject}")
    own.insert(waiting_texts, subject=subject, sealed=sealed)


def drop(market: MarketTransaction, subject: str) -> None:
    market.own.erased(market.own.delete(waiting_texts, waiting_texts.c.subject == subject))
