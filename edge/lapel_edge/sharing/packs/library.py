"""Finding, installing and removing packs."""

from typing import TYPE_CHECKING

from lapel_edge.device import Device
from lapel_edge.sharing.packs import index, records
from lapel_edge.sharing.packs.records import Installed, installed
from lapel_shared.errors import BadInput, NotFound
from lapel_shared.system.files import storable
from lapel_shared.system.progress import Progress, silently

if TYPE_CHECKING:  # every question loads this module, and few need the format's
    from lapel_shared.packs.file import Pack

_SHORTEST_PREFIX = 4
SHORT_ID = 12


def find(device: Device, name: str) -> Installed:
    """By the start of its id, or else by its title. So no title can stand in for another's id."""
    name, packs = storable(name), installed(device)
    wanted = name.casefold()
    found = [p for p in packs if len(wanted) >= _SHORTEST_PREFIX and p.id.startswith(wanted)]
    found = found or [p for p in packs if p.title.casefold() == wanted]
    if not found:
        raise NotFound(f"No installed pack has the id or title '{name}'. See `lapel pack list`.")
    if len(found) > 1:
        choices = ", ".join(f"{p.id[:SHORT_ID]} by {p.author}" for p in found)
        raise NotFound(f"Several packs match '{name}'. Give one's id: {choices}.")
    return found[0]


def read(device: Device, held: Installed) -> "Pack":
    from lapel_shared.packs.file import verify

    if not (data := records.signed_bytes(device, held.id)):
        raise NotFound(f"“{held.title}” is no longer installed.")
    return verify(data)


def in_place_of(device: Device, pack: "Pack") -> Installed | None:
    """The installed version of the same pack, which must be this one or an earlier one."""
    contents = pack.contents
    for held in installed(device):
        if (held.key, held.series) != (contents.author.key, contents.series):
            continue
        if held.id != pack.id and held.version >= contents.version:
            raise BadInput(
                f"Version {held.version} of “{held.title}” is installed, and this one, version "
                f"{contents.version}, is not later. To use it, first run "
                f"`lapel pack remove {held.id[:SHORT_ID]}`."
            )
        return held
    return None


def install(device: Device, pack: "Pack", progress: Progress = silently) -> Installed:
    """All or nothing, and harmless to repeat. It replaces its earlier version."""
    in_place_of(device, pack)
    try:
        index.stage(device, pack)
        held = _keep(device, pack)
    finally:
        index.sweep(device)
    index.complete(device, pack, progress)
    return held


def remove(device: Device, held: Installed) -> None:
    records.erase(device, held)
    index.sweep(device)


def _keep(device: Device, pack: "Pack") -> Installed:
    contents = pack.contents
    with device.db.writing():
        if earlier := in_place_of(device, pack):
            if earlier.id == pack.id:
                return earlier
            records.erase(device, earlier)
        held = Installed(
            id=pack.id,
            title=contents.title,
            author=contents.author.name,
            key=contents.author.key,
            series=contents.series,
            version=contents.version,
            persona=contents.persona.name if contents.persona else "",
            memories=len(contents.memories),
            installed=device.now().isoformat(),
        )
        records.add(device, held, pack.data)
    return held
