"""Decide which frames are worth reading: not dark, not blurred, and not seen a moment ago."""

from collections import deque
from dataclasses import dataclass
from datetime import datetime, timedelta

from lapel_edge.vision.frames import Frame
from lapel_edge.vision.likeness import Look
from lapel_edge.vision.screen import Screen

DARK_BELOW = 40  # Grey level of the brightest parts.
BLURRED_BELOW = 0.24  # See Look.sharpness.
RECENT_FRAMES = 4
RECENT_TIME = timedelta(minutes=10)  # Seeing a thing again after this long is a new event.
MOMENT = timedelta(seconds=15)  # A scene in motion is worth a frame this often.
LONGEST_RUN = 6  # Frames to wait for a sharper view before settling for the best so far.


@dataclass(frozen=True)
class Verdict:
    """`reason` is None to keep the frame, or else "dark", "blurred" or "repeat"."""

    frame: Frame
    reason: str | None
    novelty: float = 0.0


@dataclass
class _View:
    """Something seen lately."""

    look: Look
    first_seen: datetime
    last_seen: datetime

    def shows(self, look: Look, now: datetime) -> bool:
        if abs(now - self.last_seen) > RECENT_TIME:
            return False
        return look.repeats(self.look, moments_apart=abs(now - self.first_seen) <= MOMENT)


@dataclass
class _Run:
    """Consecutive frames of one view, and the sharpest of them."""

    frame: Frame
    view: _View
    length: int = 1


class Gate:
    """Gives every frame exactly one verdict. Kept frames come out in the order offered."""

    def __init__(self, *, screen: bool = False) -> None:
        self._screen = Screen() if screen else None
        self._run: _Run | None = None
        self._kept: deque[_View] = deque(maxlen=RECENT_FRAMES)

    def offer(self, frame: Frame) -> list[Verdict]:
        """The verdicts that this frame settles, which need not include its own."""
        if self._screen:
            novelty = self._screen.novelty(frame)
            return [Verdict(frame, None if novelty else "repeat", novelty)]
        look = Look(frame.image)
        if look.highlight < DARK_BELOW:
            return [Verdict(frame, "dark")]
        if look.sharpness < BLURRED_BELOW:
            return [Verdict(frame, "blurred")]
        now, run = frame.time, self._run
        if run and run.view.shows(look, now):
            return self._extend(run, frame, look)
        earlier = list(self._kept)
        verdicts = self.flush()
        for kept in reversed(earlier):
            if kept.shows(look, now):
                kept.last_seen = now
                return [*verdicts, Verdict(frame, "repeat")]
        self._run = _Run(frame, _View(look, now, now))
        return verdicts

    def flush(self) -> list[Verdict]:
        """Keep the frame that is waiting for a sharper one, if any. Call when the input ends."""
        run, self._run = self._run, None
        if run is None:
            return []
        self._kept.append(run.view)
        return [Verdict(run.frame, None, 1.0)]

    def _extend(self, run: _Run, frame: Frame, look: Look) -> list[Verdict]:
        loser = frame
        if look.sharpness > run.view.look.sharpness:
            loser, run.frame, run.view.look = run.frame, frame, look
        run.view.last_seen = frame.time
        run.length += 1
        return [Verdict(loser, "repeat"), *(self.flush() if run.length >= LONGEST_RUN else [])]
