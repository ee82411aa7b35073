"""Cheap measures of a picture: its colours, light, sharpness, layout and print."""

from functools import cached_property

import cv2
import numpy as np

from lapel_edge.senses.vision.frames import Pixels, above, halved
from lapel_edge.senses.vision.ink import CELL, Ink, find_ink

CHANGE = 22  # Grey levels that noise and resampling do not explain.
_SIDE = 768  # Enough to tell two names on a card apart.
_THUMB = 32


class Look:
    """What the gate remembers of a picture. Each measure is taken when first needed."""

    def __init__(self, image: Pixels) -> None:
        self.grey = _reduced(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY))
        hsv = cv2.cvtColor(
            cv2.resize(image, (64, 64), interpolation=cv2.INTER_NEAREST), cv2.COLOR_BGR2HSV
        )
        counts = cv2.calcHist([hsv], [0, 1], None, [18, 8], [0, 180, 0, 256])
        self._colours = np.sqrt(cv2.GaussianBlur(counts, (3, 3), 0))

    def colour_likeness(self, other: "Look") -> float:
        return cv2.compareHist(self._colours, other._colours, cv2.HISTCMP_CORREL)

    def layout_likeness(self, other: "Look") -> float:
        """The correlation of the two pictures' middles, too coarse for shake to matter."""
        return float(self._layout @ other._layout)

    def moved_share(self, other: "Look") -> float:
        """The share of the view that differs even at thumbnail size, exposure aside."""
        steps = self._thumb - other._thumb
        return float(np.mean(np.abs(steps - steps.mean()) > CHANGE))

    def matches(self, other: "Look") -> bool:
        """Whether the two are alike pixel for pixel, as from a fixed camera or a recording."""
        return self.grey.shape == other.grey.shape and (
            cv2.countNonZero(above(cv2.absdiff(self.grey, other.grey), CHANGE)) <= 4
        )

    @cached_property
    def highlight(self) -> int:
        """The grey level of the brightest parts, so that white text on black is not dark."""
        counts = cv2.calcHist([self.grey[::5]], [0], None, [256], [0, 256]).cumsum()
        return int(np.searchsorted(counts, 0.9995 * counts[-1]))

    @cached_property
    def sharpness(self) -> float:
        """How abrupt the strongest edges are in the worst direction, from 0 to 1.

        It compares the step between neighbours with the step across six pixels, so it does not
        depend on contrast or on how much of the picture is blank.
        """
        if min(self.grey.shape) < 2 * CELL:
            return 0.0
        # What is behind a document is often out of focus, and does not matter.
        subject = self.grey[self.ink.area] if self.ink.is_document else self.grey
        grey = cv2.GaussianBlur(subject, (3, 3), 0.6)
        near, far = _strongest_steps(grey, 1), _strongest_steps(grey, 6)
        return min(1.0, float((near / np.maximum(far, 20)).min()))

    @cached_property
    def ink(self) -> Ink:
        return find_ink(self.grey)

    @cached_property
    def _thumb(self) -> Pixels:
        even = cv2.resize(self.grey, (4 * _THUMB, 4 * _THUMB))
        return cv2.resize(even, (_THUMB, _THUMB), interpolation=cv2.INTER_AREA).astype(np.float32)

    @cached_property
    def _layout(self) -> Pixels:
        middle = cv2.GaussianBlur(self._thumb, (0, 0), 1.2)[5:-5, 5:-5].ravel()
        middle = middle - middle.mean()
        return np.asarray(middle / max(float(np.linalg.norm(middle)), 1e-3))


def _reduced(grey: Pixels) -> Pixels:
    """Halving and one small last step cost a fraction of averaging by an odd ratio."""
    while max(grey.shape) >= 1.6 * _SIDE and min(grey.shape) > 1:
        grey = halved(grey)
    scale = min(1, _SIDE / max(grey.shape))
    height, width = (max(1, round(side * scale / CELL)) * CELL for side in grey.shape)
    return cv2.resize(grey, (width, height))


def _strongest_steps(grey: Pixels, reach: int) -> Pixels:
    """In each direction, the root mean square of the largest differences this far apart."""
    height, width = grey.shape
    sample = grey[:-6:7, 6:-6]
    histograms = []
    for x, y in ((reach, 0), (0, reach), (reach, reach), (-reach, reach)):
        steps = cv2.absdiff(sample, grey[y : height - 6 + y : 7, 6 + x : width - 6 + x])
        histograms.append(cv2.calcHist([steps], [0], None, [256], [0, 256]).ravel()[::-1])
    counts, wanted = np.array(histograms), max(0.002 * sample.size, 8)
    top = np.minimum(counts, np.maximum(wanted - counts.cumsum(axis=1) + counts, 0))
    return np.asarray(np.sqrt(top @ np.arange(255, -1, -1) ** 2 / wanted))
