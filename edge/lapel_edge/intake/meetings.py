"""Meetings that come whole, as lines."""

from collections.abc import Iterable
from datetime import datetime

from lapel_edge.device import Device
from lapel_edge.intake.report import AddReport
from lapel_edge.intake.transcripts import Line, Thread
from lapel_edge.life.meetings import records
from lapel_edge.life.meetings.writing import episode_of, write_up
from lapel_shared.memory import Memory


def add_meeting(
    device: Device, lines: Iterable[Line], title: str = "", at: datetime | None = None
) -> Memory | None:
    """Store the lines as one meeting, and return its episode. `at` is for lines with no time."""
    start = at or device.now()
    thread = Thread(device, start, f"{title} {at}", thread_id=records.new_thread())
    for _ in thread.take_all(lines, AddReport()):
        pass
    records.enter(device, thread.id, title)
    write_up(device)
    return episode_of(device, thread.id)
