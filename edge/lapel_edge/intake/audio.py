"""Recordings: each stretch of speech becomes a line of a transcript. The sound is not kept."""

import hashlib
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from lapel_edge.device import Device
from lapel_edge.intake.fingerprints import Fingerprint
from lapel_edge.intake.report import AddReport
from lapel_edge.intake.transcripts import Line, record_lines
from lapel_shared.files import storable
from lapel_shared.ids import new_id
from lapel_shared.progress import Progress, silently

if TYPE_CHECKING:
    from lapel_edge.voice.hearing import Transcriber

AUDIO_SUFFIXES = {".aac", ".aiff", ".flac", ".m4a", ".mp3", ".oga", ".ogg", ".opus", ".wav"}


class Recordings:
    """Adds recordings, with one speech model for them all."""

    def __init__(
        self, device: Device, report: AddReport, at: datetime | None, progress: Progress = silently
    ) -> None:
        self._device, self._report, self._at, self._progress = device, report, at, progress
        self._transcriber: Transcriber | None = None

    def add(self, path: Path) -> None:
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").digest()
        fingerprint = Fingerprint(self._device, digest)
        self._report.note(path.name, fingerprint.reason_to_skip() or self._add(path, fingerprint))

    def finish(self) -> None:
        if self._transcriber:
            self._transcriber.release()

    def _add(self, path: Path, fingerprint: Fingerprint) -> str | None:
        """The reason why nothing was kept, if nothing was."""
        device, lines = self._device, AddReport()
        start = self._at or datetime.fromtimestamp(int(path.stat().st_mtime), device.zone)
        if not sum(record_lines(device, self._lines(path, start), start, lines)):
            return "silence"
        # Saved last, so that an interrupted file is taken up again. It stands for no one
        # memory, and so keeps the file out whichever of its lines are forgotten.
        with device.db.writing():
            fingerprint.save(new_id(), holds_credentials=False)
        return None if lines.kept else lines.skipped[0][1]

    def _lines(self, path: Path, start: datetime) -> Iterator[Line]:
        from lapel_edge.voice.dictation import with_whole_numbers
        from lapel_edge.voice.hearing import Transcriber
        from lapel_edge.voice.sound import decode, seconds_in

        self._transcriber = self._transcriber or Transcriber(self._device.settings.voice)
        with self._progress(path.name, round(seconds_in(path))) as advance:
            done = 0
            for said in with_whole_numbers(self._transcriber.follow(decode(path))):
                ref = f"{storable(path.name)}#t={said.start:.1f}"
                # No speaker: a voice in a recording is never taken for the wearer's.
                yield Line(ref, start + timedelta(seconds=round(said.start)), "", said.text)
                advance(int(said.end) - done)
                done = int(said.end)
