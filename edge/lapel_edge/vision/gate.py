"""Decide which frames are worth reading: not dark, not blurred, and not seen a moment ago."""

from collections import deque
from dataclasses import dataclass
from datetime import timedelta

from lapel_edge.vision.frames import Frame
from lapel_edge.vision.likeness import Look

DARK_BELOW = 40  # Grey level of the brightest parts.
BLURRED_BELOW = 0.27  # See Look.sharpness.
RECENT_FRAMES = 4
RECENT_TIME = timedelta(minutes=10)  # Seeing a thing again after this long is a new event.
LONGEST_RUN = 20  # Frames to wait for a sharper view before settling for the best so far.


@dataclass(frozen=True)
class Verdict:
    """`reason` is None to keep the frame, or else "dark", "blurred" or "repeat"."""

    frame: Frame
    reason: str | None


@dataclass
class _Run:
    """Consecutive views of one thing, and the sharpest of them."""

    frame: Frame
    look: Look
    length: int = 1


@dataclass
class _Kept:
    look: Look
    last_seen: float


class Gate:
    """Gives every frame exactly one verdict. Kept frames come out in the order offered."""

    def __init__(self) -> None:
        self._run: _Run | None = None
        self._kept: deque[_Kept] = deque(maxlen=RECENT_FRAMES)

    def offer(self, frame: Frame) -> list[Verdict]:
        """The verdicts that this frame settles, which need not include its own."""
        look = Look(frame.image)
        if look.highlight < DARK_BELOW:
            return [Verdict(frame, "dark")]
        if look.sharpness < BLURRED_BELOW:
            return [Verdict(frame, "blurred")]
        now, run = frame.time.timestamp(), self._run
        if run and _recent(run.frame.time.timestamp(), now) and look.repeats(run.look):
            return self._extend(run, frame, look)
        earlier = list(self._kept)
        verdicts = self.flush()
        for kept in reversed(earlier):
            if _recent(kept.last_seen, now) and look.repeats(kept.look):
                kept.last_seen = now
                return [*verdicts, Verdict(frame, "repeat")]
        self._run = _Run(frame, look)
        return verdicts

    def flush(self) -> list[Verdict]:
        """Keep the frame that is waiting for a sharper one, if any. Call when the input ends."""
        run, self._run = self._run, None
        if run is None:
            return []
        self._kept.append(_Kept(run.look, run.frame.time.timestamp()))
        return [Verdict(run.frame, None)]

    def _extend(self, run: _Run, frame: Frame, look: Look) -> list[Verdict]:
        loser = frame
        if look.sharpness > run.look.sharpness:
            loser, run.frame, run.look = run.frame, frame, look
        run.length += 1
        return [Verdict(loser, "repeat"), *(self.flush() if run.length >= LONGEST_RUN else [])]


def _recent(then: float, now: float) -> bool:
    return abs(now - then) <= RECENT_TIME.total_seconds()
