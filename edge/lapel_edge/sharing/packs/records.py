"""The packs that are installed. Each is one row, which holds its signed bytes."""

from typing import NamedTuple

from lapel_edge.device import Device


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


def ids(device: Device) -> list[str]:
    return device.db.column("SELECT id FROM packs")


def signed_bytes(device: Device, pack_id: str) -> bytes | None:
    return device.db.value("SELECT data FROM packs WHERE id = ?", pack_id) or None


def add(device: Device, held: Installed, data: bytes) -> None:
    device.db.rows(f"INSERT INTO packs VALUES ({'?, ' * len(held)}?)", *held, data)


def erase(device: Device, held: Installed) -> None:
    with device.db.writing():
        device.db.rows("DELETE FROM packs WHERE id = ?", held.id)
        device.db.erase_on_commit()
