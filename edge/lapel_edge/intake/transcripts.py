"""Transcripts: each line becomes a source of its own, in one thread."""

import itertools
import json
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from datetime import datetime, tzinfo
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
from lapel_shared.progress import Progress, silently

TRANSCRIPT_SUFFIXES = {".jsonl", ".ndjson"}
_LINES_PER_COMMIT = 200
_SHAPE = 'Write each line as {"id", "time", "speaker", "text"}.'


class Line(NamedTuple):
    ref: str
    time: datetime | None
    speaker: str
    text: str


def add_transcript(
    device: Device,
    path: Path,
    at: datetime | None,
    report: AddReport,
    progress: Progress = silently,
) -> None:
    rows = [(n, row) for n, row in enumerate(read_text(path).split("\n"), 1) if row.strip()]
    if not rows:
        raise BadInput("it holds no lines. Check that it was saved or copied whole.")
    lines, problems = [], []
    for number, row in rows:
        try:
            lines.append(_parse(row, f"{storable(path.name)}#L{number}", device.zone))
        except BadInput as error:
            problems.append(f"line {number}: {error}")
    if problems:
        more = f" ({len(problems) - 1} more lines have faults.)" if len(problems) > 1 else ""
        report.fail(path.name, problems[0] + more)
    start = at or datetime.fromtimestamp(int(path.stat().st_mtime), device.zone)
    with progress(path.name, len(lines)) as advance:
        for done in record_lines(device, lines, start, report, f"{storable(path.name)} {at}"):
            advance(done)


def record_lines(
    device: Device, lines: Iterable[Line], start: datetime, report: AddReport, origin: str = ""
) -> Iterator[int]:
    """Store a conversation, yielding the number of lines after each commit."""
    thread, remaining = Thread(device, start, origin), iter(lines)
    while group := list(itertools.islice(remaining, _LINES_PER_COMMIT)):
        with device.db.writing():
            outcomes = [thread.take(line) for line in group]
        for line, outcome in zip(group, outcomes, strict=True):
            report.note(line.ref, outcome)
        yield len(group)


class Thread:
    """One conversation, taken a line at a time.

    A line without a time takes that of the line before it, or `start`. Only `origin` tells it from
    the same words in another conversation.
    """

    def __init__(
        self, device: Device, start: datetime, origin: str = "", *, ambient: bool = False
    ) -> None:
        self._device, self._origin, self._ambient = device, origin, ambient
        self.id, self._position, self._time = new_id(), 0, start
        self._previous: deque[str] = deque(maxlen=2)
        self._copies: Counter[Line] = Counter()

    def take(self, line: Line) -> str | None:
        """Returns the reason if it was skipped."""
        device, self._time = self._device, line.time or self._time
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
        # A file cannot claim to speak for the wearer.
        speaker=speaker.title() if speaker == WEARER else speaker,
        text=_text(fields["text"]),
    )


def _text(value: Any) -> str:
    return "" if value is None else storable(str(value))
