"""A listing that was asked for in words: what to ask the wearer, and what to do on a yes."""

from datetime import datetime

from lapel_edge.device import Device
from lapel_edge.sharing.market import drafting, publishing
from lapel_edge.sharing.market.client import market_of
from lapel_edge.sharing.market.drafting import Draft, Terms
from lapel_edge.sharing.packs.making import Wording
from lapel_edge.sharing.packs.selecting import select, title_for
from lapel_shared.language import Language
from lapel_shared.market.credits import spell_credits
from lapel_shared.packs.contents import Document, Item, Procedure
from lapel_shared.text.passages import shorten

_NAMED = 5


def prepare(device: Device, what: str, price: int, now: datetime) -> Draft:
    with market_of(device) as market:
        memories = select(device, what, now=now)
        wording = Wording(title_for(device, what, memories[0]))
        terms = Terms("listed", price=price)
        return drafting.new_offer(device, market, memories, wording, terms)


def question(draft: Draft, language: Language) -> str:
    wanted, contents = draft.publication, draft.pack.contents
    held = [_named(item, language) for item in contents.memories[:_NAMED]]
    if more := len(contents.memories) - len(held):
        held.append(language.say("and_more", more))
    price, summary = spell_credits(wanted.price), wanted.outline.summary
    return language.say("confirm_listing", contents, price, summary, "; ".join(held))


def publish(device: Device, draft: Draft, language: Language) -> str:
    with market_of(device) as market:
        offer, problems = publishing.publish(device, market, draft)
    return language.say("on_sale", offer.outline.title, spell_credits(offer.price), len(problems))


def _named(item: Item, language: Language) -> str:
    if isinstance(item, Procedure):
        return language.say("in_steps", shorten(item.goal, 80), len(item.steps))
    return f"“{shorten(item.title if isinstance(item, Document) else item.summary, 80)}”"
