"""Photos and videos from files."""

from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

from lapel_edge.device import Device
from lapel_edge.intake.report import AddReport
from lapel_edge.intake.sights import Sights
from lapel_edge.vision.gate import Gate, Verdict
from lapel_edge.vision.media import Video, load_photo
from lapel_shared.progress import Progress


class Pictures:
    """Ambient photos share one gate, as a camera's frames would. Each video has its own."""

    def __init__(self, device: Device, report: AddReport, at: datetime | None) -> None:
        self._zone = device.zone
        self._sights = Sights(device)
        self._report = report
        self._at = at
        self._gate = Gate()

    def add_photo(self, path: Path, *, ambient: bool, named: bool) -> None:
        frame = load_photo(path, self._zone, self._at)
        if ambient:
            self._take(self._gate.offer(frame))
        else:
            self._report.note(frame.ref, self._sights.take(frame, insist=named))

    def add_video(self, path: Path, progress: Progress) -> None:
        video, gate = Video(path, self._zone, self._at), Gate()
        try:
            with progress(path.name, video.samples) as advance:
                for frame in video:
                    self._take(gate.offer(frame))
                    advance(1)
        finally:  # a video that breaks off still gives what came before the break
            self._take(gate.flush())

    def finish(self) -> None:
        self._take(self._gate.flush())

    def _take(self, verdicts: Iterable[Verdict]) -> None:
        for verdict in verdicts:
            reason = verdict.reason or self._sights.take(verdict.frame, novelty=verdict.novelty)
            self._report.note(verdict.frame.ref, reason)
