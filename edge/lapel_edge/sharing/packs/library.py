"""The packs that are installed. Each is one row, which holds its signed bytes."""

from typing import TYPE_CHECKING, NamedTuple

from lapel_edge.device import Device
from lapel_edge.sharing.packs import index
from lapel_shared.errors import BadInput, NotFound
from lapel_shared.system.files import storable
from lapel_shared.system.progress import Progress, silently

if TYPE_CHECKING:  # every question loads this module, and few need the format's
    from lapel_shared.packs.file import Pack

_SHORTEST_PREFIX = 4
SHORT_ID = 12


class Installed(NamedTuple):
    id: str
    title: str
    author: str  # as they give it: only the key is proved
    key: str
    series: str
    version: int
    persona: str  # its name, or empty
    memories: int
    installed: str  # ISO 8601


def installed(device: Device) -> list[Installed]:
    """Oldest first."""
    rows = device.db.rows(f"SELECT {', '.join(Installed._fields)} FROM packs ORDER BY rowid")
    return list(map(Installed._make, rows))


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

    if not (data := device.db.value("SELECT data FROM packs WHERE id = ?", held.id)):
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
    _erase(device, held)
    index.sweep(device)


def _keep(device: Device, pack: "Pack") -> Installed:
    contents = pack.contents
    with device.db.writing():
        if earlier := in_place_of(device, pack):
            if earlier.id == pack.id:
                return earlier
            _erase(device, earlier)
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
        device.db.rows(f"INSERT INTO packs VALUES ({'?, ' * len(held)}?)", *held, pack.data)
    return held


def _erase(device: Device, held: Installed) -> None:
    with device.db.writing():
        device.db.rows("DELETE FROM packs WHERE id = ?", held.id)
        device.db.erase_on_commit()
