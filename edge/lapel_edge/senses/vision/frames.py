"""A picture with its name and time, and the array types that the vision modules share."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import cv2
from numpy.typing import NDArray

Pixels = NDArray[Any]
"""An upright uint8 picture, BGR unless said otherwise."""

Polygon = NDArray[Any]
"""Corners as rows of (x, y), in pixels."""


@dataclass(frozen=True, eq=False)
class Frame:
    """One picture. `ref` names it in citations, and `time` is aware."""

    image: Pixels = field(repr=False)
    ref: str
    time: datetime


def shrink(image: Pixels, longest_side: int) -> Pixels:
    """The picture reduced to fit a square, or the same array if it fits already."""
    height, width = image.shape[:2]
    scale = longest_side / max(height, width)
    if scale >= 1:
        return image
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA)


def above(values: Pixels, level: float) -> Pixels:
    """A mask that is 255 where the values exceed the level."""
    return cv2.threshold(values, level, 255, cv2.THRESH_BINARY)[1]


def halved(grey: Pixels) -> Pixels:
    height, width = (side // 2 for side in grey.shape)
    return cv2.resize(grey[: 2 * height, : 2 * width], (width, height))
