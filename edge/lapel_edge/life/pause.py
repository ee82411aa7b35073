"""Whether the device may record. The pause is in the store, so it outlasts a reboot."""

from datetime import datetime, timedelta

from lapel_edge.device import Device
from lapel_edge.life.places import privacy

IN_PRIVATE = "paused in a private place"


def pause(device: Device, minutes: float | None = None) -> None:
    pause_until(device, device.now() + timedelta(minutes=minutes) if minutes else None)


def pause_until(device: Device, end: datetime | None) -> None:
    device.db.set_state("pause", {"until": end and end.isoformat()})


def ends(device: Device) -> datetime | None:
    until = (device.db.get_state("pause") or {}).get("until")
    return datetime.fromisoformat(until).astimezone(device.zone) if until else None


def resume(device: Device) -> None:
    """With no pause to end, it ends that of a private place, for a receiver that has failed."""
    if not is_paused(device, device.now()):
        privacy.leave(device.db)
    device.db.set_state("pause", None)


def is_paused(device: Device, now: datetime) -> bool:
    saved = device.db.get_state("pause")
    return bool(saved) and (not saved["until"] or now < datetime.fromisoformat(saved["until"]))


def recording_state(device: Device, now: datetime) -> str:
    """ "recording", "paused", IN_PRIVATE or "quiet hours". In the last two the button works."""
    if is_paused(device, now):
        return "paused"
    if privacy.is_inside(device.db):
        return IN_PRIVATE
    return "quiet hours" if in_quiet_hours(device, now) else "recording"


def in_quiet_hours(device: Device, now: datetime) -> bool:
    if not (hours := device.settings.privacy.quiet_hours):
        return False
    (start, end), time = hours, now.astimezone(device.zone).time()
    return start <= time < end if start <= end else not end <= time < start
