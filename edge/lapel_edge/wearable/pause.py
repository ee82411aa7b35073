"""Whether the device may record. The pause is in the store, so it outlasts a reboot."""

from datetime import datetime, timedelta

from lapel_edge.device import Device


def pause(device: Device, minutes: float | None = None) -> None:
    until = minutes and (device.now() + timedelta(minutes=minutes)).isoformat()
    device.db.note("pause", {"until": until})


def resume(device: Device) -> None:
    device.db.note("pause", None)


def is_paused(device: Device, now: datetime) -> bool:
    saved = device.db.recall("pause")
    return bool(saved) and (not saved["until"] or now < datetime.fromisoformat(saved["until"]))


def recording_state(device: Device, now: datetime) -> str:
    """ "recording", "paused" or "quiet hours". In quiet hours the button still works."""
    if is_paused(device, now):
        return "paused"
    if hours := device.settings.privacy.quiet_hours:
        start, end = hours
        time = now.astimezone(device.zone).time()
        if start <= time < end if start <= end else not end <= time < start:
            return "quiet hours"
    return "recording"
