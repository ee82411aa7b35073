"""Whether a picture's print says anything that an earlier one's did not."""

from collections.abc import Iterator
from enum import Enum, auto

import cv2
import numpy as np

from lapel_edge.senses.vision.frames import Pixels, Polygon, above
from lapel_edge.senses.vision.ink import CELL, cell_means
from lapel_edge.senses.vision.look import CHANGE, Look

_TRACKED = 32  # Points followed from one picture to the other.
_LEAST_POINTS = 6
_MOTIONS = 2
_FEW = 8  # Changed pixels that do not make a character.
_BLOCK = np.ones((3, 3), np.uint8)


class Print(Enum):
    SAME = auto()
    GROWN = auto()  # All of the earlier print and more, as on a slide being built.
    DIFFERENT = auto()


def compare_print(new: Look, old: Look) -> Print:
    """In doubt, the answer is DIFFERENT: a repeat costs a reading, but a miss loses a memory."""
    if new.grey.shape != old.grey.shape:
        return Print.DIFFERENT
    changed = above(cv2.absdiff(new.grey, old.grey), 2 * CHANGE)
    if np.count_nonzero(changed & old.ink.strokes) < 0.05 * np.count_nonzero(old.ink.strokes):
        return _compare_in_place(new, old, changed)
    if not 0.6 < old.ink.amount / new.ink.amount < 1.7:
        return Print.DIFFERENT
    # A page in the hand and a sign behind it move apart, so each may explain part of the print.
    unexplained = None
    for earlier in _laid_over(old, new):
        changes = _changes(earlier, new)
        if unexplained is not None:
            changes = unexplained & cv2.dilate(changes, np.ones((15, 15), np.uint8))
        if np.count_nonzero(unexplained := changes) <= _FEW:
            return Print.SAME
    return Print.DIFFERENT


def _compare_in_place(new: Look, old: Look, changed: Pixels) -> Print:
    """Nothing shook, so every stroke counts, even a pen's far from the print."""
    if np.count_nonzero(changed & old.ink.strokes & ~new.ink.strokes) > _FEW:
        return Print.DIFFERENT
    if np.count_nonzero(changed & new.ink.strokes) > _FEW or new.moved_share(old) > 0.02:
        return Print.GROWN
    return Print.SAME


def _laid_over(old: Look, new: Look) -> Iterator[Pixels]:
    """What the old picture shows at the area of the new one's print, for each motion found."""
    cells, old_cells = (np.argwhere(x.ink.letters & x.ink.page)[:, ::-1] for x in (new, old))
    # One cell from each block, so that a paragraph does not outvote the page's corners.
    spread = cells[np.unique(cells // 3 @ (1, 1000), return_index=True)[1]]
    spread = spread if len(spread) >= _TRACKED // 2 else cells
    picked = np.linspace(0, len(spread) - 1, min(_TRACKED, len(spread))).astype(int)
    points = (spread[picked] + 0.5) * CELL
    shift = CELL * (np.median(old_cells, axis=0) - np.median(cells, axis=0))
    points, tracked = _track(new.grey, old.grey, points, points + shift, levels=3)
    rows, columns = new.ink.area
    target, corner = new.grey[rows, columns], (columns.start, rows.start)
    points = points - corner
    for _ in range(_MOTIONS):
        motion, agree = _fit(points, tracked)
        if motion is None:
            return
        # Tracking assumes no turn or zoom, so it is exact only once those are undone.
        rough = _warp(old.grey, motion, target)
        rest, _ = _fit(*_track(target, rough, points[agree], points[agree], levels=1))
        yield rough if rest is None else _warp(old.grey, motion @ rest, target)
        points, tracked = points[~agree], tracked[~agree]


def _fit(points: Polygon, tracked: Polygon) -> tuple[Polygon | None, Pixels]:
    """The homography that most of the points follow, and which of them do."""
    if len(points) >= _LEAST_POINTS:
        motion, agree = cv2.findHomography(points, tracked, cv2.RANSAC, 1.5, maxIters=20)
        if motion is not None and agree.sum() >= _LEAST_POINTS:
            return motion, agree.ravel() > 0
    return None, np.zeros(len(points), bool)


def _track(
    start: Pixels, end: Pixels, points: Polygon, guesses: Polygon, levels: int
) -> tuple[Polygon, Polygon]:
    """The points that could be followed from one picture to the other, and where they went."""
    tracked, status, _ = cv2.calcOpticalFlowPyrLK(
        start,
        end,
        points.astype(np.float32),
        guesses.astype(np.float32),
        winSize=(17, 17),
        maxLevel=levels,
        criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.03),
        flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
    )
    found = status.ravel() > 0
    return points[found], tracked[found]


def _warp(grey: Pixels, motion: Polygon, like: Pixels) -> Pixels:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(
        grey, motion, like.shape[::-1], flags=flags, borderMode=cv2.BORDER_REPLICATE
    )


def _changes(earlier: Pixels, new: Look) -> Pixels:
    """Where the print differs once light is evened out and the sharper is softened to match."""
    one, other = (cv2.GaussianBlur(x, (3, 3), 0.7) for x in (earlier, new.grey[new.ink.area]))
    rows, columns = (slice(span.start // CELL, span.stop // CELL) for span in new.ink.area)
    page = new.ink.page[rows, columns]
    near = cv2.resize(page, one.shape[::-1], interpolation=cv2.INTER_NEAREST)
    one = cv2.multiply(one, _gain(one, other, page), dtype=cv2.CV_8U)
    sharp, soft = sorted(
        (one, other), key=lambda x: -cv2.norm(x[1:], x[:-1], cv2.NORM_L2, near[1:])
    )
    for _ in range(4):
        softer = cv2.GaussianBlur(sharp, (3, 3), 0.7)
        if cv2.norm(softer, soft, cv2.NORM_L2, near) >= cv2.norm(sharp, soft, cv2.NORM_L2, near):
            break
        sharp = softer
    # An edge that is out by a fraction of a pixel differs in proportion to its steepness.
    slack = np.minimum(*(cv2.morphologyEx(x, cv2.MORPH_GRADIENT, _BLOCK) for x in (sharp, soft)))
    # Faint print changes by less than bold print does.
    least = np.clip(0.2 * float(cv2.bitwise_and(slack, near).max()), 10, CHANGE)
    allowed = cv2.convertScaleAbs(slack, alpha=0.3, beta=least)
    return cv2.bitwise_and(cv2.compare(cv2.absdiff(sharp, soft), allowed, cv2.CMP_GT), near)


def _gain(source: Pixels, target: Pixels, page: Pixels) -> Pixels:
    """For each pixel, how much brighter the page around it is in the target than in the source."""
    dim, lit = (
        cv2.blur(cv2.bitwise_and(cell_means(x), page).astype(np.float32), (9, 9)) + 0.1
        for x in (source, target)
    )
    return cv2.resize(lit / dim, source.shape[::-1])
