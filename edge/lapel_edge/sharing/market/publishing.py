"""Putting an approved draft on the owner's stores, and its key in the cloud."""

from contextlib import suppress
from typing import NamedTuple

from lapel_edge.device import Device
from lapel_edge.device.pairing import CloudUnreachable
from lapel_edge.sharing.market import uploads
from lapel_edge.sharing.market.client import Market
from lapel_edge.sharing.market.drafting import Draft
from lapel_edge.sharing.packs import blobs
from lapel_shared.errors import LapelError
from lapel_shared.market.messages import checked
from lapel_shared.market.records import Edition, Offer
from lapel_shared.packs.encryption import encrypt, new_identity, recipient_of
from lapel_shared.packs.file import digest


class Published(NamedTuple):
    offer: Offer
    problems: list[str]  # a line for each store that failed


def publish(device: Device, market: Market, draft: Draft) -> Published:
    wanted, contents = draft.publication, draft.pack.contents
    if len(device.store.get_many(wanted.memories)) < len(wanted.memories):
        raise LapelError("One of its memories has just been forgotten. Nothing was published.")
    key = new_identity()
    data = encrypt(draft.pack, [recipient_of(key)])
    uploads.begin(device, blob := digest(data))
    try:
        stored = blobs.put(device, data)
        edition = checked(
            Edition,
            pack=draft.pack.id,
            series=contents.series,
            version=contents.version,
            blob=blob,
            mirrors=stored.mirrors,
        )
        offer = market.publish(wanted.model_copy(update={"edition": edition, "key": key}))
    except CloudUnreachable:
        raise  # it may yet take the offer, so the blob must stay for now
    except LapelError:
        _settle(device, market, blob)
        raise
    _settle(device, market, blob)
    return Published(offer, [f"Readers cannot get it from {each}." for each in stored.problems])


def _settle(device: Device, market: Market, blob: str) -> None:
    """Deletes the blob if it was refused, and otherwise any that it replaces."""
    uploads.settle(device, blob)
    with suppress(LapelError):  # the next sync tries again, and reports it
        uploads.sweep(device, market)
