"""Offers as a user may see them: one, those that match a search, or all that concern them."""

import math
from collections import Counter
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from lapel_cloud.ledger import Ledger
from lapel_cloud.ledger.offered import Offered
from lapel_cloud.ledger.tables import communities, grants, members, offered_memories, offers
from lapel_cloud.market import credits
from lapel_cloud.market.communities import unseal_community
from lapel_cloud.market.transaction import MarketTransaction, state_of, trading
from lapel_shared.language.stop_words import key_terms
from lapel_shared.market.records import Holdings, Offer, Review
from lapel_shared.text.terms import terms

_NEWEST_FIRST = offers.c.updated.desc()
_REVIEWS_SHOWN = 50


def show(ledger: Ledger, user: str, offer_id: str) -> Offer:
    with trading(ledger, user) as market:
        row = market.seen_offer(offer_id)
        rated = market.select(grants, grants.c.offer == row.id, grants.c.stars > 0)
        rated = sorted(rated, key=lambda each: each.owner != user)[:_REVIEWS_SHOWN]
        reviews = tuple(_review(market, each) for each in rated)
        return view(market, row, whole=True).model_copy(update={"reviews": reviews})


def search(ledger: Ledger, user: str, words: str, skip: int = 0, limit: int = 20) -> list[Offer]:
    """Listings are sealed like all else, so each search opens them all."""
    with trading(ledger, user) as market:
        listed = (offers.c.audience == "listed", offers.c.state == "open")
        rows = market.select(offers, *listed, order_by=_NEWEST_FIRST)
        rows = [row for row in rows if state_of(row) == "open"]
        if words.strip():
            rows = _best_first(market, rows, set(key_terms(words[:500])))
        return [view(market, row) for row in rows[skip:][:limit]]


def holdings(ledger: Ledger, user: str) -> Holdings:
    granted = offers.c.id.in_(sa.select(grants.c.offer).where(grants.c.owner == user))
    joined = offers.c.community.in_(sa.select(members.c.community).where(members.c.owner == user))
    with trading(ledger, user) as market:
        rows = market.select(
            offers, (offers.c.owner == user) | granted | joined, order_by=_NEWEST_FIRST
        )
        seen = [view(market, row) for row in rows if market.may_see(row)]
        return Holdings(
            balance=credits.balance(market, user),
            offered=tuple(each for each in seen if each.mine),
            received=tuple(each for each in seen if not each.mine and each.state != "pending"),
            to_review=tuple(each for each in seen if not each.mine and each.state == "pending"),
        )


def offers_of(ledger: Ledger, user: str, *memory_ids: str) -> list[Offer]:
    """The user's offers that hold any of these memories. With none, they are private."""
    with trading(ledger, user) as market:
        ids = set[str]().union(*map(Offered(market.own).holding, memory_ids))
        rows = market.select(offers, offers.c.id.in_(ids), order_by=_NEWEST_FIRST)
        return [view(market, row) for row in rows]


def view(market: MarketTransaction, row: Any, *, whole: bool = False) -> Offer:
    """Only a `whole` view, or an order's, lists the owner's memories: there can be thousands."""
    sealed, mine = market.unseal(row), row.owner == market.user
    holders = market.select(grants, grants.c.offer == row.id)
    buyers = holders if row.audience == "listed" else []
    stars = [each.stars for each in buyers if each.stars]
    community = market.first(communities, communities.c.id == row.community)
    # What is forgotten no longer says whether it was anonymous.
    is_named = mine or (bool(row.sealed) and not sealed.anonymous)
    offer = Offer(
        id=row.id,
        outline=sealed.outline,
        author=market.name_of(row.owner) if is_named else "Anonymous",
        audience=row.audience,
        state=state_of(row),
        updated=datetime.fromtimestamp(int(row.updated), UTC),
        community=unseal_community(market, community).name if community else "",
        price=row.price,
        expires=datetime.fromtimestamp(row.expires, UTC) if row.expires else None,
        anonymous=sealed.anonymous,
        edition=sealed.edition,
        sales=len(buyers),
        ratings=len(stars),
        stars=round(sum(stars) / len(stars), 2) if stars else 0,
        mine=mine,
        bought=any(each.owner == market.user for each in buyers),
        subscribed=getattr(market.membership(row.community), "subscribed", False),
        may_open=market.may_open(row),
    )
    if not mine:
        return offer
    made_from = (offered_memories.c.owner == row.owner, offered_memories.c.offer == row.id)
    memories = (
        market.select(offered_memories, *made_from) if whole or row.state == "ordered" else []
    )
    return offer.model_copy(
        update={
            "people": tuple(sorted(market.name_of(each.owner) for each in holders if not buyers)),
            "memories": {each.memory: each.version for each in memories},
            "problem": sealed.problem,
            "cause": row.cause,
        }
    )


def comment_in(market: MarketTransaction, grant: Any) -> str:
    if not grant.sealed:
        return ""
    return market.key_of(grant.owner).open(grant.sealed, f"review {grant.offer}").decode()


def _review(market: MarketTransaction, grant: Any) -> Review:
    comment = comment_in(market, grant)
    return Review(author=market.name_of(grant.owner), stars=grant.stars, comment=comment)


def _best_first(market: MarketTransaction, rows: list[Any], wanted: set[str]) -> list[Any]:
    """Rare words count for more, and those in the title twice. Repeating one gains nothing."""
    matches = []
    for row in rows:
        sealed = market.unseal(row)
        outline, author = sealed.outline, "" if sealed.anonymous else market.name_of(row.owner)
        parts = (outline.title, " ".join([author, *dict(outline).values()]))
        matches.append([term for part in parts for term in wanted.intersection(terms(part))])
    spread = Counter(term for found in matches for term in set(found))
    scores = [sum(math.log(1 + len(rows) / spread[term]) for term in found) for found in matches]
    ranked = sorted(zip(scores, rows, strict=True), key=lambda pair: -pair[0])
    return [row for score, row in ranked if score]
