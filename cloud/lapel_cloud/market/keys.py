"""Getting an offer's key, by right or by paying, and the log of who has."""

import time
from datetime import UTC, datetime
from typing import Any

from lapel_cloud.ledger import Ledger
from lapel_cloud.ledger.tables import accesses, grants, offers
from lapel_cloud.market import credits, waiting
from lapel_cloud.market.transaction import MarketTransaction, no_such_offer, state_of, trading
from lapel_cloud.market.viewing import comment_in, view
from lapel_cloud.market.waiting import Waiting
from lapel_shared.errors import BadInput, LapelError
from lapel_shared.market.credits import spell_credits
from lapel_shared.market.records import Access, Offer, Release
from lapel_shared.text.display import plain

_LOGGED_ONCE_IN_SECONDS = 60  # so that nobody can flood another's log
_ACCESSES_SHOWN = 500
_LONGEST_COMMENT = 1000


def buy(ledger: Ledger, user: str, offer_id: str, price: int, pack: str) -> Release:
    """`price` and `pack` are as the buyer saw them. One who has bought it pays nothing more."""
    with trading(ledger, user, writing=True) as market:
        row = market.seen_offer(offer_id)
        if row.owner == user:
            raise BadInput("That is your own offer.")
        if market.may_open(row):
            return _release(market, row, "opened")
        if row.audience != "listed" or state_of(row) != "open":
            raise LapelError("Its seller has revoked it, so there is no key to give.")
        if row.price != price or getattr(market.unseal(row).edition, "pack", None) != pack:
            raise LapelError(
                f"It has changed since you looked, and costs {spell_credits(row.price)}. "
                "Nothing was paid: look again."
            )
        credits.pay(market, user, row.owner, price, "purchase", offer=row.id)
        market.insert(grants, offer=row.id, owner=user, stars=0, sealed=b"")
        return _release(market, row, "bought", paid=price)


def open_offer(ledger: Ledger, user: str, offer_id: str) -> Release:
    with trading(ledger, user, writing=True) as market:
        if market.may_open(row := market.offer(offer_id)):
            return _release(market, row, "opened")
        _log_access(market, row, "refused")
        offer = view(market, row) if market.may_see(row) else None
    if not offer:  # raised only now, so that the refusal is logged
        raise no_such_offer()
    if offer.state == "open":
        raise LapelError(f"Only its buyers get the key. It costs {spell_credits(offer.price)}.")
    raise LapelError(f"There is no key to give: it is {offer.state}.")


def rate(
    ledger: Ledger, user: str, offer_id: str, stars: int, comment: str = "", *, waits: bool = False
) -> Offer:
    """A buyer has one rating, which a later one replaces. A new comment `waits` for a device."""
    comment = plain(comment).strip()
    if not 1 <= stars <= 5 or len(comment) > _LONGEST_COMMENT:
        raise BadInput(f"Give 1 to 5 stars, and up to {_LONGEST_COMMENT:,} characters of comment.")
    with trading(ledger, user, writing=True) as market:
        row = market.seen_offer(offer_id)
        theirs = (grants.c.offer == row.id, grants.c.owner == user)
        if row.audience != "listed" or not market.update(grants, *theirs, stars=stars):
            raise LapelError("Only those who have bought it may rate it.")
        waiting.drop(market, row.id)
        if waits and comment not in ("", comment_in(market, market.grant(row))):
            waiting.hold(market, row.id, Waiting(kind="comment", text=comment))
            comment = ""
        show_comment(market, row.id, comment)
        return view(market, row)


def show_comment(market: MarketTransaction, offer_id: str, comment: str) -> None:
    words = plain(comment)[:_LONGEST_COMMENT].encode(errors="replace")
    sealed = market.own.key.seal(words, f"review {offer_id}")
    market.update(grants, grants.c.offer == offer_id, grants.c.owner == market.user, sealed=sealed)


def access_log(ledger: Ledger, user: str, offer_id: str = "") -> list[Access]:
    """Of one of the user's offers, or of all. The latest, newest first."""
    with trading(ledger, user) as market:
        own = market.select(offers, offers.c.owner == user)
        rows = [market.own_offer(offer_id)] if offer_id else own
        titles = {row.id: market.unseal(row).outline.title for row in rows}
        query = accesses.select().where(accesses.c.offer.in_(titles))
        query = query.order_by(accesses.c.time.desc()).limit(_ACCESSES_SHOWN)
        return [
            Access(
                time=datetime.fromtimestamp(int(each.time), UTC),
                who=market.name_of(each.owner),
                action=each.action,
                offer=each.offer,
                title=titles[each.offer],
            )
            for each in market.connection.execute(query).all()
        ]


def _release(market: MarketTransaction, row: Any, action: str, paid: int = 0) -> Release:
    _log_access(market, row, action)
    return Release(offer=view(market, row), key=market.unseal(row).key, paid=paid)


def _log_access(market: MarketTransaction, row: Any, action: str) -> None:
    entry, now = {"offer": row.id, "owner": market.user, "action": action}, time.time()
    same = (accesses.c[name] == value for name, value in entry.items())
    since = max(now - _LOGGED_ONCE_IN_SECONDS, row.updated)
    if row.owner != market.user and not market.first(accesses, *same, accesses.c.time > since):
        market.insert(accesses, time=now, **entry)
