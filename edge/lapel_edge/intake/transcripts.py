"""Transcripts: each line becomes a source of its own, in one thread."""

import itertools
import json
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta, tzinfo
from pathlib import Path
from typing import Any, NamedTuple

from lapel_edge.device import Device
from lapel_edge.guard import Secret
from lapel_edge.intake.fingerprints import Fingerprint
from lapel_edge.intake.recorder import record
from lapel_edge.intake.report import AddReport
from lapel_shared.clock import in_wearer_zone, parse_time
from lapel_shared.errors import BadInput
from lapel_shared.files import read_text, storable
from lapel_shared.ids import new_id
from lapel_shared.memory import WEARER, Episodic, Memory

TRANSCRIPT_SUFFIXES = {".jsonl", ".ndjson"}
_LINES_PER_COMMIT = 200
_SHAPE = 'Write each line as {"id", "time", "speaker", "text"}.'


class Line(NamedTuple):
    ref: str
    time: datetime | None
    speaker: str
    text: str
    offset: float | None = None  # seconds into a recording, for a line with no time


def read_transcript(path: Path, zone: tzinfo, report: AddReport) -> list[Line]:
    rows = [(n, row) for n, row in enumerate(read_text(path).split("\n"), 1) if row.strip()]
    if not rows:
        raise BadInput("it holds no lines. Check that it was saved or copied whole.")
    lines, problems = [], []
    for number, row in rows:
        try:
            lines.append(_parse(row, f"{storable(path.name)}#L{number}", zone))
        except BadInput as error:
            problems.append(f"line {number}: {error}")
    if problems:
        more = f" ({len(problems) - 1} more lines have faults.)" if len(problems) > 1 else ""
        report.fail(path.name, problems[0] + more)
    return lines


def record_lines(
    device: Device, lines: Iterable[Line], start: datetime, report: AddReport, origin: str = ""
) -> Iterator[int]:
    """Store a conversation, yielding the number of lines after each commit."""
    return Thread(device, start, origin).take_all(lines, report)


class Thread:
    """One conversation, taken a line at a time.

    A line without a time counts its offset from `start`, or else takes the time of the line before
    it. Only `origin` tells it from the same words in another conversation.
    """

    def __init__(
        self,
        device: Device,
        start: datetime,
        origin: str = "",
        *,
        ambient: bool = False,
        thread_id: str = "",
    ) -> None:
        self._device, self._origin, self._ambient = device, origin, ambient
        self.id, self._start, self._time = thread_id or new_id(), start, start
        query = "SELECT coalesce(max(position) + 1, 0) FROM passages WHERE thread = ?"
        self._position: int = device.db.value(query, self.id)
        self._previous: deque[str] = deque(maxlen=2)
        self._copies: Counter[Line] = Counter()

    def take_all(self, lines: Iterable[Line], report: AddReport) -> Iterator[int]:
        """Yields the number of lines after each commit."""
        remaining = iter(lines)
        while group := list(itertools.islice(remaining, _LINES_PER_COMMIT)):
            with self._device.db.writing():
                outcomes = [self.take(line) for line in group]
            for line, outcome in zip(group, outcomes, strict=True):
                report.note(line.ref, outcome)
            yield len(group)

    def take(self, line: Line) -> str | None:
        """Returns the reason if it was skipped."""
        device, self._time = self._device, line.time or self._time
        offset = timedelta(seconds=round(line.offset or 0))
        if line.offset is not None:
            self._time = self._start + offset
        if not line.text:
            return "silence"
        fingerprint = _fingerprint(device, line, self._origin, self._copies)
        if not (skipped := fingerprint.reason_to_skip()):
            secrets: list[Secret] = []
            said = device.guard.screen(line.text, secrets, previous="\n".join(self._previous))
            speaker = device.guard.screen(line.speaker, secrets)
            source = Memory(
                body=Episodic(event_type="speech", summary=said, actor=speaker),
                time=self._time,
                provenance="overheard",
                refs=(line.ref,),
                thread=self.id,
                position=self._position,
            )
            record(device, source, secrets, fingerprint=fingerprint, ambient=self._ambient)
        elif known := device.store.get(fingerprint.memory_id() or ""):
            self.id, self._position = known.thread, known.position  # the file has grown since
            self._start = known.time - offset
        self._previous.append(line.text)
        self._position += 1
        return skipped


def _fingerprint(device: Device, line: Line, origin: str, copies: Counter[Line]) -> Fingerprint:
    """What makes a line the same line in another copy of the file, whatever that is called."""
    line = line._replace(ref=line.ref.rpartition("#")[2])
    copies[line] += 1
    when = line.time.timestamp() if line.time else origin
    outline = json.dumps([line.ref, when, line.speaker, len(line.text), copies[line]])
    return Fingerprint(device, (outline + line.text).encode(), outline)


def _parse(row: str, default_ref: str, zone: tzinfo) -> Line:
    try:
        written = json.loads(row)
        fields = {key.strip().lower(): value for key, value in written.items()}
    except (ValueError, AttributeError, RecursionError):
        raise BadInput(f"it is not a JSON object. {_SHAPE}") from None
    if "text" not in fields or isinstance(fields["text"], dict | list):
        raise BadInput(f'it has no "text". {_SHAPE}')
    time, speaker = _text(fields.get("time")), _text(fields.get("speaker"))
    return Line(
        ref=_text(fields.get("id")) or default_ref,
        time=in_wearer_zone(parse_time(time, zone), zone) if time else None,
        speaker=speaker_named(speaker),
        text=_text(fields["text"]),
    )


def speaker_named(name: str) -> str:
    """A file cannot claim to speak for the wearer."""
    return name.title() if name == WEARER else name


def _text(value: Any) -> str:
    return "" if value is None else storable(str(value))
