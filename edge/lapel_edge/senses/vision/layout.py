"""Where lines of text lie: their direction, and the order in which a person would read them.

A box has four corners, clockwise from the top left of its text, whichever way that text faces.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from lapel_edge.senses.vision.frames import Polygon


@dataclass(frozen=True, eq=False)
class Line:
    """A run of text, and the height of its box in pixels."""

    text: str
    box: Polygon = field(repr=False)
    height: float
    confidence: float = 1.0


def length(box: Polygon) -> float:
    return float(np.linalg.norm(box[1] - box[0]))


def height(box: Polygon) -> float:
    return float(np.linalg.norm(box[3] - box[0]))


def direction(box: Polygon) -> Polygon:
    """The unit vector along which the box reads."""
    return np.asarray((box[1] - box[0]) / length(box))


def within(box: Polygon, others: Sequence[Polygon]) -> bool:
    """Whether the box's centre lies in any of the others."""
    centre = box.mean(axis=0).tolist()
    return any(cv2.pointPolygonTest(other, centre, False) >= 0 for other in others)


def overlap(one: Polygon, other: Polygon) -> bool:
    return within(one, [other]) or within(other, [one])


def main_direction(boxes: Sequence[Polygon]) -> Polygon:
    """The unit vector along which most of the text runs, forwards or backwards."""
    directions = np.array([direction(box) for box in boxes])
    weights = np.array([max(length(box) / height(box) - 1, 0.01) for box in boxes])
    cosines = directions @ directions.T
    agree = np.abs(cosines) > np.cos(np.radians(15))
    leader = (agree @ weights).argmax()
    mean = (agree[leader] * np.sign(cosines[leader]) * weights) @ directions
    return np.asarray(mean / np.linalg.norm(mean))


def facing(box: Polygon, forward: Polygon) -> Polygon:
    """The same box, starting from the corner that makes it read most nearly `forward`."""
    turns = [np.roll(box, -turn, axis=0) for turn in range(4)]
    if length(box) > 2.5 * height(box):  # Too long to be one tall character.
        turns = turns[::2]
    return max(turns, key=lambda turned: float(direction(turned) @ forward))


def in_rows(lines: Sequence[Line]) -> list[list[Line]]:
    """The lines as rows, top to bottom and each left to right."""
    if not lines:
        return []
    forward = main_direction([line.box for line in lines])
    if sum(float((line.box[1] - line.box[0]) @ forward) for line in lines) < 0:
        forward = -forward
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: float(line.box.mean(axis=0) @ forward)):
        misfits = [_misfit(row[-1].box, line.box, forward) for row in rows]
        if misfits and min(misfits) < 0.5:
            rows[int(np.argmin(misfits))].append(line)
        else:
            rows.append([line])
    down = np.array([-forward[1], forward[0]])
    return sorted(rows, key=lambda row: float(row[0].box.mean(axis=0) @ down))


def _misfit(left: Polygon, right: Polygon, forward: Polygon) -> float:
    """How far `right` is from continuing `left`, in line heights."""
    smaller, larger = sorted((height(left), height(right)))
    # Perspective and curled paper bend rows, so long boxes outvote the page's direction.
    along = 8 * smaller * forward + (left[1] - left[0]) + (right[1] - right[0])
    along /= np.linalg.norm(along)
    step = right.mean(axis=0) - left.mean(axis=0)
    gap = float(step @ along) - (length(left) + length(right)) / 2
    if gap < -larger or larger > 2.5 * smaller or direction(left) @ direction(right) < 0.7:
        return np.inf
    return abs(float(step[1] * along[0] - step[0] * along[1])) / ((smaller + larger) / 2)
