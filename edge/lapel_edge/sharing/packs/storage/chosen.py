"""The stores that the owner has picked. The list is encrypted, since it may hold passwords."""

import contextlib
import secrets
from dataclasses import asdict

from lapel_edge.device import Device
from lapel_edge.sharing.packs.storage import addresses
from lapel_edge.sharing.packs.storage.failures import Failure, reason
from lapel_edge.sharing.packs.storage.store import Store
from lapel_shared.errors import LapelError, NotFound
from lapel_shared.packs.file import digest

_STATE = "pack_stores"


def listed(device: Device) -> list[Store]:
    return [Store(**each) for each in device.db.get_state(_STATE, [])]


def required(device: Device) -> list[Store]:
    if not (stores := listed(device)):
        raise LapelError("There is no store for packs. Add one with `lapel pack stores add URL`.")
    return stores


def add(device: Device, store: Store) -> list[str]:
    """Prove the store and keep it, in place of any at its address. Returns warnings."""
    try:
        warnings = _prove(store)
    except (Failure, OSError) as error:
        raise LapelError(f"{store.name} was not added: {reason(error)}.") from None
    with device.db.writing():
        by_address = {(each.name, each.endpoint): each for each in (*listed(device), store)}
        device.db.set_state(_STATE, [asdict(each) for each in by_address.values()])
    return warnings


def remove(device: Device, url: str) -> list[Store]:
    """By its address, or that for readers. What it holds stays there."""
    name = addresses.without_login(addresses.parse(addresses.from_typed(url))).geturl()
    with device.db.writing():
        stores = listed(device)
        gone = [each for each in stores if name in (each.name, each.mirror)]
        if not gone:
            raise NotFound(f"{name} is not one of your stores. See `lapel pack stores`.")
        device.db.set_state(_STATE, [asdict(each) for each in stores if each not in gone])
    return gone


def _prove(store: Store) -> list[str]:
    probe = f"Lapel's probe, safe to delete: {secrets.token_hex()}\n".encode()
    name = digest(probe)
    store.make_folder()
    store.write(probe)
    try:
        store.read_back(name)
    except Failure:
        with contextlib.suppress(Failure, OSError):
            store.delete(name)
        raise
    try:
        store.delete(name)
    except (Failure, OSError) as error:
        return [f"Lapel cannot delete from it ({reason(error)}). Delete the probe {name} yourself."]
    return []
