"""A listing that was asked for in words: what to ask the wearer, and what to do on a yes."""

from datetime import datetime

from lapel_edge.device import Device
from lapel_edge.sharing.market import drafting, publishing
from lapel_edge.sharing.market.client import market_of
from lapel_edge.sharing.market.drafting import Draft, Terms
from lapel_edge.sharing.packs.making import Wording
from lapel_edge.sharing.packs.selecting import select, title_for
from lapel_shared.market.credits import spell_credits
from lapel_shared.packs.contents import Document, Item, Procedure
from lapel_shared.text.display import count
from lapel_shared.text.passages import shorten

_NAMED = 5


def prepare(device: Device, what: str, price: int, now: datetime) -> Draft:
    with market_of(device) as market:
        memories = select(device, what, now=now)
        wording = Wording(title_for(device, what, memories[0]))
        terms = Terms("listed", price=price)
        return drafting.new_offer(device, market, memories, wording, terms)


def question(draft: Draft) -> str:
    wanted, contents = draft.publication, draft.pack.contents
    held = list(map(_named, contents.memories[:_NAMED]))
    if more := len(contents.memories) - len(held):
        held.append(f"and {more:,} more")
    return (
        f"List “{contents.title}” on the market for {spell_credits(wanted.price)}, as "
        f"{contents.author.name}? It holds {wanted.outline.summary}: {'; '.join(held)}. "
        "Credits are not money. Say yes to confirm."
    )


def publish(device: Device, draft: Draft) -> str:
    with market_of(device) as market:
        offer, problems = publishing.publish(device, market, draft)
    failed = f" {count(len(problems), 'store')} did not take it." if problems else ""
    return f"Listed “{offer.outline.title}” for {spell_credits(offer.price)}.{failed}"


def _named(item: Item) -> str:
    if isinstance(item, Procedure):
        return f"“{shorten(item.goal, 80)}”, in {count(len(item.steps), 'step')}"
    return f"“{shorten(item.title if isinstance(item, Document) else item.summary, 80)}”"
