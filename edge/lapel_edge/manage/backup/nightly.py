"""The agent's backup, once a night."""

from datetime import datetime, timedelta
from pathlib import Path

from lapel_edge.device import Device
from lapel_edge.manage.backup.saving import back_up, save_failure
from lapel_shared.errors import LapelError


def back_up_if_due(device: Device, now: datetime) -> str | None:
    """A night on which the device was off is made up for at once. Returns what went wrong."""
    settings, last = device.settings.backup, device.db.get_state("nightly_backup")
    night = now.replace(hour=settings.hour, minute=0, second=0, microsecond=0)
    night -= timedelta(days=night > now)
    # After a change of passphrase, the newest backup must be one that the new one opens.
    due = [night.date().isoformat(), settings.folder, device.vault.seal.public_key]
    if last == due:
        return None
    folder = device.home / Path(settings.folder).expanduser()
    # Devices may share a folder, and each clears away only its own.
    stem = f"lapel-nightly-{device.digest(b'backup')[:4].hex()}"
    try:
        newest = back_up(device, folder / f"{stem}-{night:%Y%m%d}.backup")
        older = sorted(set(folder.glob(f"{stem}-*.backup")) - {newest}, reverse=True)
        for path in (*older[settings.keep - 1 :], *folder.glob(f".{stem}-*")):
            path.unlink(missing_ok=True)
    except (LapelError, OSError) as error:
        save_failure(device, str(error))
        return str(error)
    device.db.set_state("nightly_backup", [*due[:2], due[2] or device.vault.seal.public_key])
    return None
