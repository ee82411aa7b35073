"""Numbering the versions of this device's packs. No title is kept."""

from lapel_edge.device import Device
from lapel_edge.sharing.packs.keys import keys_of
from lapel_shared.packs.contents import Contents
from lapel_shared.system.ids import derived_id


def latest(device: Device, title: str) -> tuple[str, int]:
    """The series that has this title, and its last version: 0 if there has been none."""
    series = derived_id(bytes(keys_of(device).signing).hex(), title.casefold())
    return series, _versions(device).get(series, 0)


def take(device: Device, made: Contents) -> None:
    with device.db.writing():
        versions = _versions(device)
        versions[made.series] = max(made.version, versions.get(made.series, 0))
        device.db.set_state("pack_versions", versions)


def give_back(device: Device, unused: Contents) -> None:
    """For a pack that never left, so that the next one has its number."""
    with device.db.writing():
        versions = _versions(device)
        if versions.get(unused.series) == unused.version:
            device.db.set_state("pack_versions", versions | {unused.series: unused.version - 1})


def _versions(device: Device) -> dict[str, int]:
    return dict(device.db.get_state("pack_versions", {}))
