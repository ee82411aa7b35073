"""Holding what others can read up to the vault, which may have learnt a value since."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from pydantic import BaseModel

from lapel_edge.device import Device
from lapel_edge.device.guard import Secret
from lapel_edge.intake.scrubbing import is_guess
from lapel_edge.sharing.market.client import Market
from lapel_edge.sync.link import CloudTooOld
from lapel_shared.errors import LapelError
from lapel_shared.market.records import Offer, PublicText
from lapel_shared.packs.cleansing import cleanse
from lapel_shared.system.ids import derived_id
from lapel_shared.text.placeholders import without_ids

_CHECKED, _TOLD = "market_checked", "market_told"
_BLANK = re.compile(r"\[[a-z ]+\]")  # such as [password], which is no value


def require_whole_vault(device: Device) -> None:
    """For words that no person will look at again before others do."""
    if not device.vault.knows_all():
        raise LapelError(
            "The vault is locked, so its words cannot be checked. Run `lapel unlock`, then sync."
        )


def texts_due(device: Device, market: Market) -> list[PublicText]:
    """Those that wait, and those on show that hold a vault value."""
    with suppress(CloudTooOld):
        return [each for each in market.written() if each.waits or _holds_value(device, each)]
    return []


def pass_text(device: Device, market: Market, text: PublicText) -> PublicText:
    """Returns it as others may read it."""
    if text.waits:
        require_whole_vault(device)
    name = without_ids(device.guard.screen(text.name, []))
    words = cleanse(device.guard.screen(text.text, []))
    market.let_through(passed := text.model_copy(update={"name": name, "text": words}))
    return passed


def offers_due(device: Device, offered: Iterable[Offer]) -> dict[str, str]:
    """Those that were not yet held up to the vault as it is now, each with a mark of the two."""
    made = [offer for offer in offered if offer.state != "ordered" and not offer.cause]
    if not (made and (entries := _own_entries(device))):
        return {}
    vault, checked = derived_id(*sorted(entries.values())), device.db.get_state(_CHECKED, {})
    marks = {o.id: derived_id(vault, o.edition.pack if o.edition else "") for o in made}
    partly = "" if device.vault.knows_all() else " locked"
    return {
        o: mark + partly for o, mark in marks.items() if checked.get(o) not in (mark, mark + partly)
    }


def check_offer(device: Device, market: Market, offer: Offer, mark: str) -> bool:
    """Revokes it if it holds a vault value, and returns whether it did."""
    from lapel_edge.sharing.market.receiving import read

    leaks = _holds_value(device, offer.outline)
    if offer.edition and not leaks:
        contents = read(market, offer.id)[1].contents
        leaks = _holds_value(device, contents.persona, *contents.memories)
    if leaks:
        market.revoke(offer.id, holds_secret=True)
    with device.db.writing():
        device.db.set_state(_CHECKED, device.db.get_state(_CHECKED, {}) | {offer.id: mark})
    return leaks


def untold(device: Device, offered: Iterable[Offer]) -> list[Offer]:
    """Those revoked unasked that the wearer has yet to hear of from this device."""
    told = set(device.db.get_state(_TOLD, []))
    return [offer for offer in offered if offer.cause and offer.id not in told]


def note_told(device: Device, offer: Offer) -> None:
    with device.db.writing():
        device.db.set_state(_TOLD, [*device.db.get_state(_TOLD, []), offer.id])


def _own_entries(device: Device) -> dict[str, str]:
    """Not those seen or overheard, or a sign that calls a word a password could end any offer."""
    return {
        entry.id: entry.id + entry.spelt_version
        for entry in device.store.memories(["vault"], history=True)
        if entry.provenance in ("wearer", "imported") and not is_guess(device.store, entry)
    }


def _holds_value(device: Device, *records: BaseModel | None) -> bool:
    found: list[Secret] = []
    for text in _texts(records):
        device.guard.screen(_BLANK.sub("\n", text), found, found=[])
    own, known = _own_entries(device) if found else {}, device.vault.known()
    matches = (known.get(device.vault.digest_of(each.finding.value), []) for each in found)
    return any(each.entry in own for entries in matches for each in entries)


def _texts(records: Iterable[BaseModel | None]) -> Iterator[str]:
    for record in filter(None, records):
        for name, value in record:
            if not name.endswith(("type", "kind", "id")):
                parts = value if isinstance(value, tuple) else (value,)
                yield from (each for each in parts if isinstance(each, str))
