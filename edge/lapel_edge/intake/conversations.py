"""Adding a conversation from a file, as a meeting if it is one."""

import itertools
from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path

from lapel_edge.device import Device
from lapel_edge.intake.readers.dates import DateOrder
from lapel_edge.intake.report import AddReport
from lapel_edge.intake.subtitles import SUBTITLE_SUFFIXES, read_subtitles
from lapel_edge.intake.transcripts import Line, Thread, origin_of_recording, read_transcript
from lapel_edge.life.meetings import records
from lapel_shared.system.files import storable
from lapel_shared.system.progress import Progress, silently

SHORTEST_MEETING = timedelta(minutes=5)
_LONGEST_MEETING = timedelta(hours=10)
_LONGEST_LULL = timedelta(minutes=20)
_FEWEST_LINES, _MANY_LINES = 6, 40


def add_conversation(
    device: Device,
    path: Path,
    at: datetime | None,
    report: AddReport,
    progress: Progress = silently,
    meeting: bool | None = None,
    dates: DateOrder | None = None,
) -> bool:
    """False if it is no transcript or subtitles. With `meeting` unsaid, the file decides."""
    if path.suffix.lower() in SUBTITLE_SUFFIXES:
        (lines, origin), likely = read_subtitles(path), True
    elif (read := read_transcript(path, device.zone, report, dates)) is None:
        return False
    elif read and read[0].offset is not None:
        lines, origin = read, origin_of_recording(read)
        likely = (read[-1].offset or 0) >= SHORTEST_MEETING.total_seconds()
    else:
        lines, origin, likely = read, f"{storable(path.stem)} {at}", is_one_sitting(read)
    meeting = likely if meeting is None else meeting
    thread = thread_for(device, path, at, origin, meeting)
    with progress(path.name, len(lines)) as advance:
        for done in thread.take_all(lines, report):
            advance(done)
    finish(device, path, thread, meeting)
    return True


def is_one_sitting(lines: Sequence[Line]) -> bool:
    times = sorted(line.time for line in lines if line.time)
    if len(times) < _FEWEST_LINES:
        return False
    length = times[-1] - times[0]
    unbroken = all(after - before <= _LONGEST_LULL for before, after in itertools.pairwise(times))
    long_enough = length >= SHORTEST_MEETING or len(times) >= _MANY_LINES
    return unbroken and long_enough and length <= _LONGEST_MEETING


def thread_for(
    device: Device, path: Path, at: datetime | None, origin: str, meeting: bool
) -> Thread:
    start = at or datetime.fromtimestamp(int(path.stat().st_mtime), device.zone)
    return Thread(device, start, origin, thread_id=records.new_thread() if meeting else "")


def finish(device: Device, path: Path, thread: Thread, meeting: bool) -> None:
    """A file that was once taken for a meeting stays one as it grows."""
    if meeting or records.of_thread(device, thread.id):
        records.enter(device, thread.id, device.guard.redact(storable(path.stem)).replace("_", " "))
