"""Cheap measures of a picture: its light, its sharpness, and whether another shows the same."""

from functools import cached_property
from typing import Any

import cv2
import numpy as np

from lapel_edge.vision.frames import Pixels, shrink

_SIDE = 640  # Enough to tell two names on a card apart.
_SIMILAR_COLOURS = 0.6  # Histogram correlation. Lax, since exposure drifts and structure decides.
_SAME_COLOURS = 0.95
_MIN_MATCHES = 12
_MIN_OVERLAP = 0.7
_CHANGE = 22  # Grey levels that noise and resampling do not explain.
_MAX_CHANGED_PIXELS = 12
_MAX_MOVED = 0.4  # The share of a view that may shift while it stays the same view.
_BUSY = 0.45  # The share of a view with some change, from which the scene itself is in motion.


class Look:
    """What the gate remembers of a picture."""

    def __init__(self, image: Pixels) -> None:
        small = shrink(image, _SIDE)
        self.grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
        hsv = cv2.cvtColor(shrink(small, 160), cv2.COLOR_BGR2HSV)
        counts = cv2.calcHist([hsv], [0, 1], None, [18, 8], [0, 180, 0, 256])
        self._colours = np.sqrt(cv2.GaussianBlur(counts, (3, 3), 0))

    @cached_property
    def highlight(self) -> int:
        """The grey level of the brightest parts, so that white text on black is not dark."""
        counts = cv2.calcHist([self.grey], [0], None, [256], [0, 256]).cumsum()
        return int(np.searchsorted(counts, 0.9995 * counts[-1]))

    @cached_property
    def sharpness(self) -> float:
        """How abrupt the strongest edges are in the worst direction, from 0 to 1.

        It compares the step between neighbours with the step across six pixels, so it does not
        depend on contrast or on how much of the picture is blank.
        """
        grey = cv2.GaussianBlur(self.grey, (3, 3), 0.6)
        if min(grey.shape) < 16:
            return 0.0
        ratios = []
        for x, y in ((1, 0), (0, 1), (1, 1), (-1, 1)):
            near, far = _strongest_steps(grey, x, y), _strongest_steps(grey, 6 * x, 6 * y)
            ratios.append(near / max(far, 20))
        return min(1.0, *ratios)

    def repeats(self, other: "Look", moments_apart: bool) -> bool:
        """Whether the two show the same thing, but for shake, exposure and focus.

        Pictures taken moments apart may also differ by the ordinary motion of a busy scene.
        """
        if self.grey.shape != other.grey.shape:
            return False
        colours = cv2.compareHist(self._colours, other._colours, cv2.HISTCMP_CORREL)
        if colours < _SIMILAR_COLOURS:
            return False
        sharp, soft = (self, other) if self.sharpness > other.sharpness else (other, self)
        size = soft.grey.shape[::-1]
        motion = sharp._motion_to(soft)
        shared = cv2.warpPerspective(np.ones_like(sharp.grey), motion, size)
        if shared.mean() < _MIN_OVERLAP:
            return False
        shared = cv2.erode(shared, np.ones((9, 9), np.uint8))
        moved = cv2.warpPerspective(sharp.grey, motion, size, borderMode=cv2.BORDER_REPLICATE)
        changed = _changes(moved, soft.grey, shared)
        if moments_apart and colours >= _SAME_COLOURS and _spread(changed) >= _BUSY:
            # People move and near things slide past far ones. Amid that, only print is news.
            if _moved_share(moved, soft.grey, shared) > _MAX_MOVED:
                return False
            changed &= _print(moved) | _print(soft.grey)
        return int(np.count_nonzero(changed)) <= _MAX_CHANGED_PIXELS

    @cached_property
    def _features(self) -> tuple[Any, Any]:
        return cv2.ORB.create(500, nlevels=3, fastThreshold=10).detectAndCompute(self.grey, None)

    def _motion_to(self, other: "Look") -> Pixels:
        """The homography that lays this picture over the other; the identity if none is found."""
        (points, marks), (other_points, other_marks) = self._features, other._features
        if marks is None or other_marks is None:
            return np.eye(3)
        matches = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(marks, other_marks)
        if len(matches) < _MIN_MATCHES:
            return np.eye(3)
        here = np.array([points[match.queryIdx].pt for match in matches])
        there = np.array([other_points[match.trainIdx].pt for match in matches])
        motion, agree = cv2.findHomography(here, there, cv2.RANSAC, 2.5, maxIters=300)
        if motion is None or agree.sum() < _MIN_MATCHES:
            return np.eye(3)
        return self._refined(motion, other)

    def _refined(self, motion: Pixels, other: "Look") -> Pixels:
        """Features bunch on text and are placed to a pixel; tracking corners does better."""
        moved = cv2.warpPerspective(
            self.grey, motion, other.grey.shape[::-1], borderMode=cv2.BORDER_REPLICATE
        )
        corners = cv2.goodFeaturesToTrack(moved, 150, 0.01, 12)
        if corners is None:
            return motion
        tracked, status, _ = cv2.calcOpticalFlowPyrLK(moved, other.grey, corners, corners.copy())
        found = status.ravel() > 0
        if found.sum() < _MIN_MATCHES:
            return motion
        rest, _ = cv2.findHomography(corners[found], tracked[found], cv2.RANSAC, 1.5)
        return motion if rest is None else np.asarray(rest @ motion)


def _strongest_steps(grey: Pixels, x: int, y: int) -> float:
    """The root mean square of the largest differences between pixels this far apart."""
    height, width = grey.shape
    steps = cv2.absdiff(grey[:-6, 6:-6], grey[y : height - 6 + y, 6 + x : width - 6 + x])
    counts = cv2.calcHist([steps], [0], None, [256], [0, 256]).ravel()[::-1]
    top = np.diff(np.minimum(counts.cumsum(), 0.002 * steps.size), prepend=0)
    return float(np.sqrt(top @ np.arange(255, -1, -1) ** 2 / top.sum()))


def _moved_share(one: Pixels, other: Pixels, shared: Pixels) -> float:
    """The share of the common view that differs even at thumbnail size."""
    inside = shrink(shared, 40) > 0
    if not inside.any():
        return 1.0
    steps = (shrink(one, 40).astype(np.float32) - shrink(other, 40))[inside]
    return float(np.mean(np.abs(steps - np.median(steps)) > _CHANGE))


def _spread(changed: Pixels) -> float:
    """The share of the view's tiles that hold any change."""
    return float(np.mean(shrink(changed.astype(np.float32), 10) > 0))


def _print(grey: Pixels) -> Pixels:
    """Where fine strokes crowd on a plain ground, dark on light or light on dark."""
    found = np.zeros(grey.shape, bool)
    pen, word = np.ones((9, 9), np.uint8), np.ones((11, 11), np.uint8)
    for erase in (cv2.MORPH_CLOSE, cv2.MORPH_OPEN):
        ground = cv2.morphologyEx(grey, erase, pen)
        ink = cv2.absdiff(ground, grey)
        unevenness = cv2.morphologyEx(ground, cv2.MORPH_GRADIENT, word)
        strokes = (ink > 30) & (unevenness < ink // 3)
        # A rim or a cable is a stroke too, but only letters have many edges running both ways.
        across, down = (
            cv2.blur(np.diff(strokes, axis=axis, prepend=False).astype(np.float32), (21, 21))
            for axis in (0, 1)
        )
        found |= np.minimum(across, down) > 0.07
    # The border holds what the wearer is not looking at, and the clock that some cameras burn in.
    y, x = (side // 12 for side in grey.shape)
    return np.pad(found[y:-y, x:-x], ((y, y), (x, x)))


def _changes(sharp: Pixels, soft: Pixels, shared: Pixels) -> Pixels:
    """Which pixels differ once light is evened out and the sharper is softened to match."""
    target = cv2.GaussianBlur(soft.astype(np.float32), (0, 0), 0.7)
    source: Pixels = sharp.astype(np.float32)
    source *= (cv2.blur(target, (61, 61)) + 8) / (cv2.blur(source, (61, 61)) + 8)
    softened = min(
        (cv2.GaussianBlur(source, (0, 0), sigma) for sigma in (0.6, 0.8, 1.1, 1.5, 2.0)),
        key=lambda candidate: cv2.norm(candidate, target, cv2.NORM_L2, shared),
    )
    # An edge that is out by a fraction of a pixel differs in proportion to its steepness.
    block = np.ones((3, 3), np.uint8)
    slack = np.minimum(
        *(cv2.morphologyEx(x, cv2.MORPH_GRADIENT, block) for x in (softened, target))
    )
    changed = cv2.absdiff(softened, target) > _CHANGE + 0.4 * slack
    return np.asarray(changed & (shared > 0))
