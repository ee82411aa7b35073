"""What changed on a screen. Its pixels are exact, so one character counts; a clock does not."""

from collections import deque
from dataclasses import dataclass
from datetime import datetime

import cv2
import numpy as np

from lapel_edge.senses.vision.frames import Frame, Pixels

_CHANGE = 24  # Grey levels. Less is a hover effect or a fading shadow.
_SMALL = 0.06  # A clock's changing part is at most this share of the screen's longer side.
_TICKS = 3  # Changes in consecutive frames from which a spot is a counter or a spinner.


@dataclass(frozen=True)
class _Spot:
    """A small area that changed, and in how many consecutive frames it has."""

    box: tuple[int, int, int, int]
    time: datetime
    streak: int

    def meets(self, box: tuple[int, int, int, int]) -> bool:
        """Whether the box ends where this does, as a counter's last digit does."""
        (x, y, width, height), (left, top, wide, high) = self.box, box
        return y < top + high and top < y + height and abs(x + width - left - wide) <= height


class Screen:
    """Compares each screenshot with the one before."""

    def __init__(self) -> None:
        self._grey: Pixels | None = None
        self._latest: list[_Spot] = []
        self._earlier: deque[_Spot] = deque(maxlen=256)

    def novelty(self, frame: Frame) -> float:
        """0 if there is nothing new to read, or else up to 1."""
        before, grey = self._grey, cv2.cvtColor(frame.image, cv2.COLOR_BGR2GRAY)
        latest, self._latest, self._grey = self._latest, [], grey
        if before is None or before.shape != grey.shape:
            return 1.0
        changed = cv2.threshold(cv2.absdiff(before, grey), _CHANGE, 1, cv2.THRESH_BINARY)[1]
        novelty = 0.0
        for box in _areas(changed):
            x, y, width, height = box
            if max(width, height) > _SMALL * max(grey.shape):
                novelty = 1.0
                continue
            streak = 1 + max((spot.streak for spot in latest if spot.meets(box)), default=0)
            solid = changed[y : y + height, x : x + width].mean() > 0.85
            if solid and any(spot.box == box for spot in self._earlier):
                continue  # A cursor blinks.
            self._latest.append(_Spot(box, frame.time, streak))
            if streak < _TICKS and not self._minute_hand(box, frame.time):
                novelty = max(novelty, 0.9 if streak == 1 else 0.5)
        self._earlier.extend(self._latest)
        for spot in latest:
            if spot.streak >= _TICKS and not any(spot.meets(new.box) for new in self._latest):
                novelty = max(novelty, 0.9)  # It has come to rest, at a value not yet kept.
        return novelty

    def _minute_hand(self, box: tuple[int, int, int, int], now: datetime) -> bool:
        last = next((spot for spot in reversed(self._earlier) if spot.meets(box)), None)
        return last is not None and abs((now - last.time).total_seconds() - 60) <= 3


def _areas(changed: Pixels) -> list[tuple[int, int, int, int]]:
    """The bounds of each group of changed pixels, with neighbouring characters joined."""
    left, top, width, height = cv2.boundingRect(changed)
    if not width:
        return []
    part = changed[top : top + height, left : left + width]
    joined = cv2.dilate(part, np.ones((5, 21), np.uint8))
    areas = []
    for outline in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, wide, high = cv2.boundingRect(outline)
        inner_x, inner_y, wide, high = cv2.boundingRect(part[y : y + high, x : x + wide])
        areas.append((left + x + inner_x, top + y + inner_y, wide, high))
    return areas
