"""Ending offers, and finding those that keep a memory from being private."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lapel_edge.device import Device
from lapel_edge.sharing.market import uploads
from lapel_edge.sharing.market.client import Market
from lapel_shared.errors import LapelError
from lapel_shared.market.records import Offer
from lapel_shared.memory import Memory


class Ended(NamedTuple):
    offers: list[Offer]
    problems: list[str]


def revoke(device: Device, market: Market, offer_ids: Iterable[str]) -> Ended:
    """Destroy their keys, and delete their blobs."""
    return _swept(device, market, [market.revoke(each) for each in offer_ids])


def withdraw(device: Device, market: Market, offer_id: str) -> Ended:
    """A listing's buyers keep their access. Any other offer is revoked."""
    return _swept(device, market, [market.withdraw(offer_id)])


def offers_holding(device: Device, market: Market, memories: Sequence[Memory]) -> list[Offer]:
    """What a memory says is also in its sources, its earlier forms and what was drawn from it."""
    kin = {each.id for each in device.store.derived_from(each.id for each in memories)}
    kin |= {each for memory in memories for each in (memory.id, *memory.sources)}
    kin |= {each for memory in memories for each in memory.supersedes}
    latest = {device.store.latest(memory).id for memory in memories}

    def holds(offer: Offer) -> bool:
        held = device.store.get_many(offer.memories)
        successors = {device.store.latest(each).id for each in held}
        return bool(kin & offer.memories.keys() or latest & successors)

    standing = (each for each in market.holdings().offered if each.state != "revoked")
    return list(filter(holds, (market.show(each.id) for each in standing)))


def _swept(device: Device, market: Market, offers: list[Offer]) -> Ended:
    try:
        uploads.sweep(device, market)
    except LapelError as error:
        return Ended(offers, [str(error)])
    return Ended(offers, [])
