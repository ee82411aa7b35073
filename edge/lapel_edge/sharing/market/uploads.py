"""The blobs that this device has put on its stores, so that none outlives its offer."""

import time
from collections.abc import Iterable

from lapel_edge.device import Device
from lapel_edge.device.pairing import require_pairing
from lapel_edge.sharing.market.client import Market
from lapel_shared.errors import LapelError
from lapel_shared.market.records import Offer

UNSETTLED_SECONDS = 3600
"""How long a blob is spared while its offer may still be on the way to the cloud."""


def begin(device: Device, blob: str) -> None:
    """Before the upload, which a crash could otherwise leave unrecorded."""
    _record(device, blob, time.time())


def settle(device: Device, blob: str) -> None:
    """The cloud has taken or refused its offer."""
    _record(device, blob, 0)


def settled(device: Device) -> set[str]:
    """Call it before asking the cloud for offers, or one published in between would seem gone."""
    began = device.db.get_state(_state_key(device), {})
    return {blob for blob, when in began.items() if abs(time.time() - when) >= UNSETTLED_SECONDS}


def unused(blobs: set[str], offered: Iterable[Offer]) -> list[str]:
    return sorted(blobs - {offer.edition.blob for offer in offered if offer.edition})


def delete(device: Device, blob: str) -> None:
    from lapel_edge.sharing.packs import blobs

    if problems := blobs.remove(device, blob):
        raise LapelError(
            f"A pack that is no longer offered is still on {'; '.join(problems)}. "
            "Its key is destroyed, and a later sync will try again."
        )
    _record(device, blob, None)


def sweep(device: Device, market: Market) -> None:
    """Delete the blobs of offers that are revoked, gone or replaced."""
    for blob in unused(settled(device), market.holdings().offered):
        delete(device, blob)


def _record(device: Device, blob: str, began: float | None) -> None:
    with device.db.writing():
        blobs = device.db.get_state(key := _state_key(device), {}) | {blob: began}
        device.db.set_state(key, {each: when for each, when in blobs.items() if when is not None})


def _state_key(device: Device) -> str:
    """One for each account: another cloud's silence does not mean that an offer is gone."""
    pairing = require_pairing(device.db)
    account = f"{pairing.user.casefold()}\n{pairing.certificate}"
    return f"market_blobs {device.digest(account.encode()).hex()}"
