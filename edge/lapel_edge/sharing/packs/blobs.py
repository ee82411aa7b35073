"""Encrypted packs, named by their hash, on whichever stores the owner has picked."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from lapel_edge.device import Device
from lapel_edge.sharing.packs.storage import chosen
from lapel_edge.sharing.packs.storage.failures import reason
from lapel_edge.sharing.packs.storage.mirrors import name_of, read
from lapel_shared.errors import BadInput, LapelError
from lapel_shared.packs import file
from lapel_shared.packs.encryption import is_encrypted


class Stored(NamedTuple):
    digest: str
    mirrors: list[str]  # base addresses for readers, with no credentials
    problems: list[str]  # a line for each store that failed


def put(device: Device, data: bytes) -> Stored:
    """Write to every store. One counts as a mirror only if a stranger then gets these bytes."""
    if not is_encrypted(data):
        raise BadInput("Only an encrypted pack may go to a store. Encrypt it first.")
    if len(data) > file.MOST_ENCRYPTED_BYTES:
        raise BadInput(f"A pack may take up to {file.MOST_BYTES >> 20} MB. Put less in it.")
    stores = chosen.required(device)
    digest, mirrors, problems = file.digest(data), [], []
    for store in stores:
        try:
            store.write(data)
            store.read_back(digest)
            mirrors.append(store.mirror)
        except (LapelError, OSError) as error:
            problems.append(f"{store.name}: {reason(error)}")
    if not mirrors:
        raise LapelError(f"No store took the pack. {'; '.join(problems)}. See `lapel pack stores`.")
    return Stored(digest, list(dict.fromkeys(mirrors)), problems)


def fetch(mirrors: Iterable[str], digest: str) -> bytes:
    """From the first mirror that has the right bytes. Nothing of the device's is sent to any."""
    _check(digest)
    problems = []
    for mirror in dict.fromkeys(mirrors):
        try:
            return read(mirror, digest)
        except (LapelError, OSError) as error:
            problems.append(f"{name_of(mirror)}: {reason(error)}")
    tried = "; ".join(problems) or "None is listed"
    raise LapelError(f"No mirror gave the pack. {tried}. Try later, or ask its publisher.")


def remove(device: Device, digest: str) -> list[str]:
    """From each of the owner's stores. Returns a line for each that may still hold it."""
    _check(digest)
    problems = []
    for store in chosen.listed(device):
        try:
            store.delete(digest)
        except (LapelError, OSError) as error:
            problems.append(f"{store.name}: {reason(error)}")
    return problems


def _check(digest: str) -> None:
    """It becomes part of a path."""
    if not re.fullmatch("[0-9a-f]{64}", digest):
        raise BadInput("That is not a pack's hash, which has 64 hexadecimal digits.")
