"""Which pack each offer last gave this device. If that one is gone, the wearer removed it."""

from collections.abc import Iterable

from lapel_edge.device import Device
from lapel_edge.sharing.packs import records
from lapel_shared.market.records import Offer

_STATE = "market_packs"


def packs(device: Device) -> dict[str, str]:
    """By offer."""
    return dict(device.db.get_state(_STATE, {}))


def record(device: Device, offer_id: str, pack_id: str) -> None:
    with device.db.writing():
        device.db.set_state(_STATE, packs(device) | {offer_id: pack_id})


def installed(device: Device) -> set[str]:
    """The offers of which some version is installed."""
    held = {each.id for each in records.installed(device)}
    return {offer for offer, pack in packs(device).items() if pack in held}


def due(device: Device, received: Iterable[Offer]) -> list[Offer]:
    """Those to install unasked: purchases, subscriptions, and later versions of what is held."""
    given, held = packs(device), {each.id for each in records.installed(device)}

    def is_due(offer: Offer) -> bool:
        if not (offer.may_open and offer.edition):
            return False
        if offer.id not in given:
            return offer.bought or offer.subscribed
        had, latest = given[offer.id], offer.edition.pack
        # The latest is held but not recorded if its installing was interrupted.
        return had != latest and (had in held or latest in held)

    return list(filter(is_due, received))
