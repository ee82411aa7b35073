"""Telling authors apart. A pack proves its key, and only claims a name."""

import re
import unicodedata

from lapel_edge.device import Device
from lapel_edge.device.pairing import load_pairing
from lapel_edge.sharing.packs.keys import keys_of
from lapel_edge.sharing.packs.records import installed
from lapel_shared import language
from lapel_shared.packs.contents import Author
from lapel_shared.packs.file import public_key
from lapel_shared.packs.showing import fingerprint
from lapel_shared.text.terms import fold


def warnings_about(device: Device, author: Author) -> list[str]:
    name = _bare(author.name)
    namesakes = {
        held.key: held
        for held in installed(device)
        if _bare(held.author) == name and held.key != author.key
    }
    found = [
        f"“{held.title}”, which is installed, is by {held.author} with another key "
        f"({fingerprint(held.key)}). This may be someone else."
        for held in namesakes.values()
    ]
    if name in _own_names(device) and author.key != public_key(keys_of(device).signing):
        found.append(f"{author.name} is your own name, but this device did not sign the pack.")
    return found


def _own_names(device: Device) -> set[str]:
    lines = (memory.text for memory in device.store.memories(["core"]) if memory.slot == "me/name")
    names = [language.pattern("life.MY_NAME_IS").sub("", line).strip() for line in lines]
    if pairing := load_pairing(device.db):
        names.append(pairing.user)
    return {_bare(form) for name in names for form in (name, name.partition(" ")[0])}


def _bare(name: str) -> str:
    """Without case, accents, punctuation or invisible characters, which could disguise it."""
    return re.sub(r"[\W_]", "", fold(unicodedata.normalize("NFKC", name))) or name
