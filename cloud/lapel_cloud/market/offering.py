"""What an owner does: publish, amend, withdraw and revoke. And what a moderator lets through."""

import time
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from lapel_cloud.ledger import Ledger
from lapel_cloud.ledger.offered import erase_offer
from lapel_cloud.ledger.tables import entries, grants, offered_memories, offers
from lapel_cloud.market.communities import joined_community
from lapel_cloud.market.transaction import MarketTransaction, Sealed, trading
from lapel_cloud.market.viewing import view
from lapel_shared.errors import BadInput, LapelError
from lapel_shared.market.records import Amendment, Offer, Publication

_MOST_OFFERS = 200


def publish(ledger: Ledger, user: str, wanted: Publication) -> Offer:
    """For an offer that exists, the pack and its outline change, and its terms do not."""
    if bool(wanted.edition) != bool(wanted.key):
        raise BadInput("A pack and its key must be published together.")
    with trading(ledger, user, writing=True) as market:
        row = market.first(offers, offers.c.id == wanted.id)
        if not (row and _is_repeat(market, row, wanted)):
            _put_pack(market, row or _begin(market, wanted), wanted)
        return _now(market, wanted.id)


def amend(ledger: Ledger, user: str, wanted: Amendment) -> Offer:
    with trading(ledger, user, writing=True) as market:
        row = _unrevoked(market.own_offer(wanted.id))
        _check_terms(row.audience, wanted.price or 0, [*wanted.add_people, *wanted.remove_people])
        changes: dict[str, Any] = {"price": row.price if wanted.price is None else wanted.price}
        if wanted.expires or wanted.never_expires:
            changes["expires"] = _expiry(wanted.expires)
        if wanted.reopen and row.state == "withdrawn":
            changes["state"] = "open"
        if wanted.problem is not None and row.state == "ordered":
            sealed = market.unseal(row).model_copy(update={"problem": wanted.problem})
            changes["sealed"] = market.seal(row.id, sealed)
        market.update(offers, offers.c.id == row.id, **changes)
        _admit(market, row.id, wanted.add_people)
        for name in wanted.remove_people:
            market.delete(
                grants, grants.c.offer == row.id, grants.c.owner == market.user_named(name)
            )
        return _now(market, row.id)


def withdraw(ledger: Ledger, user: str, offer_id: str) -> Offer:
    """Buyers keep their access. Anything but a listing has none, and is revoked."""
    with trading(ledger, user, writing=True) as market:
        row = market.own_offer(offer_id)
        if row.audience == "listed" and row.state in ("open", "withdrawn"):
            market.update(offers, offers.c.id == row.id, state="withdrawn")
        else:
            _revoke(market, row)
        return _now(market, row.id)


def revoke(ledger: Ledger, user: str, offer_id: str, *, holds_secret: bool = False) -> Offer:
    with trading(ledger, user, writing=True) as market:
        _revoke(market, row := market.own_offer(offer_id))
        if holds_secret:
            erase_offer(market.own, row.id, "secret")
        return _now(market, row.id)


def moderate(ledger: Ledger, user: str, offer_id: str, pack: str, *, approved: bool) -> Offer:
    """`pack` is the version that was reviewed. Rejecting also removes what was once approved."""
    with trading(ledger, user, writing=True) as market:
        row = market.offer(offer_id)
        if getattr(market.membership(row.community), "role", None) != "moderator":
            raise LapelError("Only a moderator of its community may approve or reject it.")
        edition = market.unseal(_unrevoked(row)).edition
        if not edition or (approved and edition.pack != pack):
            raise LapelError("It has changed since you looked. Review it again.")
        standing = (offers.c.id == row.id, offers.c.state != "revoked")
        market.update(offers, *standing, state="open" if approved else "rejected")
        return _now(market, row.id)


def _begin(market: MarketTransaction, wanted: Publication) -> Any:
    _check_terms(wanted.audience, wanted.price, wanted.people)
    if wanted.audience == "people" and not wanted.people:
        raise BadInput("Name at least one person to share it with.")
    standing = market.select(offers, offers.c.owner == market.user, offers.c.state != "revoked")
    if len(standing) >= _MOST_OFFERS:
        raise LapelError(f"You may have {_MOST_OFFERS} offers at once. Revoke one first.")
    in_community = wanted.audience == "community"
    market.insert(
        offers,
        id=wanted.id,
        owner=market.user,
        audience=wanted.audience,
        community=joined_community(market, wanted.community).id if in_community else "",
        state="ordered",
        price=wanted.price,
        expires=_expiry(wanted.expires),
        updated=0,
        sealed=b"",
    )
    _admit(market, wanted.id, wanted.people)
    return market.own_offer(wanted.id)


def _is_repeat(market: MarketTransaction, row: Any, wanted: Publication) -> bool:
    if row.owner != market.user:
        raise BadInput("That id is taken. Publish again.")
    held, new = market.unseal(_unrevoked(row)).edition, wanted.edition
    if not new or (held and held.blob == new.blob):
        return True
    if held and new.version <= held.version:
        raise LapelError(f"Version {held.version} of it is already published.")
    return False


def _put_pack(market: MarketTransaction, row: Any, wanted: Publication) -> None:
    among = (entries.c.owner == market.user, entries.c.memory.in_(list(wanted.memories)))
    if market.first(entries, *among, entries.c.tombstone):
        raise LapelError("One of its memories has been forgotten. Run `lapel sync`, and try again.")
    sealed = Sealed(
        outline=wanted.outline,
        anonymous=wanted.anonymous or market.unseal(row).anonymous,
        edition=wanted.edition,
        key=wanted.key,
    )
    state = _state_with_pack(market, row) if wanted.edition else "ordered"
    changes = {"state": state, "updated": time.time(), "sealed": market.seal(row.id, sealed)}
    market.update(offers, offers.c.id == row.id, **changes)
    market.delete(offered_memories, offered_memories.c.offer == row.id)
    for memory, version in wanted.memories.items():
        market.insert(
            offered_memories, owner=market.user, memory=memory, offer=row.id, version=version
        )


def _state_with_pack(market: MarketTransaction, row: Any) -> str:
    if row.audience != "community":
        return "withdrawn" if row.state == "withdrawn" else "open"
    if not (member := market.membership(row.community)):
        raise LapelError("You are no longer in its community.")
    return "open" if member.role == "moderator" else "pending"


def _revoke(market: MarketTransaction, row: Any) -> None:
    if row.state != "revoked":
        keyless = market.unseal(row).model_copy(update={"edition": None, "key": "", "problem": ""})
        market.update(
            offers, offers.c.id == row.id, state="revoked", sealed=market.seal(row.id, keyless)
        )


def _admit(market: MarketTransaction, offer_id: str, names: Iterable[str]) -> None:
    for user in set(map(market.user_named, names)):
        if not market.first(grants, grants.c.offer == offer_id, grants.c.owner == user):
            market.insert(grants, offer=offer_id, owner=user, stars=0, sealed=b"")


def _check_terms(audience: str, price: int, people: Iterable[str]) -> None:
    if price and audience != "listed":
        raise BadInput("Only a listing has a price.")
    if list(people) and audience != "people":
        raise BadInput("Only what is shared with named people takes names.")


def _expiry(expires: datetime | None) -> float:
    if expires and not time.time() < expires.timestamp() < time.time() + 1000 * 365 * 86_400:
        raise BadInput("The expiry must be in the future, and in a plausible year.")
    return expires.timestamp() if expires else 0


def _unrevoked(row: Any) -> Any:
    if row.state == "revoked":
        raise LapelError("That offer was revoked, and its key destroyed. Publish a new one.")
    return row


def _now(market: MarketTransaction, offer_id: str) -> Offer:
    return view(market, market.first(offers, offers.c.id == offer_id), whole=True)
