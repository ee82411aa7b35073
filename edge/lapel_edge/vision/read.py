"""Read the text and barcodes in a picture, whichever way up they are.

A glance at the reduced picture finds the text. If that is small or tilted, a closer look at just
that area, turned level, outlines it properly. Lines are then read from the full-size picture.
"""

import math
from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np
import zxingcpp

from lapel_edge.vision import layout
from lapel_edge.vision.frames import Pixels, Polygon, shrink
from lapel_edge.vision.layout import Line
from lapel_edge.vision.ocr import Ocr

__all__ = ["Barcode", "Line", "Reader", "Reading"]

GLANCE_PIXELS = 960 * 720
CLOSE_PIXELS = 1024 * 768
_CLEAR_HEIGHT = 26  # Pixels of box height from which the detector keeps lines whole and apart.
_LEGIBLE = 0.7  # Less confident readings are mostly of things that are not text.
_CERTAIN = 0.9


@dataclass(frozen=True, eq=False)
class Barcode:
    payload: str
    box: Polygon = field(repr=False)


@dataclass(frozen=True, eq=False)
class Reading:
    """What a picture says. `regions` outlines all that may be text or a code, legible or not."""

    lines: tuple[Line, ...] = ()
    barcodes: tuple[Barcode, ...] = ()
    regions: tuple[Polygon, ...] = field(default=(), repr=False)

    @cached_property
    def rows(self) -> list[tuple[str, float]]:
        """Each row's text and height, in reading order."""
        return [
            (" ".join(line.text for line in row), max(line.height for line in row))
            for row in layout.in_rows(self.lines)
        ]

    @property
    def text(self) -> str:
        return "\n".join(text for text, _ in self.rows)


class Reader:
    """Holds the OCR networks, so make one and keep it."""

    def __init__(self) -> None:
        self._ocr = Ocr()

    def read(self, image: Pixels) -> Reading:
        barcodes, code_regions = _find_barcodes(image)
        boxes, text_regions = self._find_text(image)
        boxes = [box for box in boxes if not _within(box, [code.box for code in barcodes])]
        lines = self._read_lines(image, boxes) if boxes else []
        ordered = tuple(line for row in layout.in_rows(lines) for line in row)
        return Reading(ordered, tuple(barcodes), (*text_regions, *code_regions))

    def _find_text(self, image: Pixels) -> tuple[list[Polygon], list[Polygon]]:
        """The boxes worth reading, and every region seen on the way."""
        height, width = image.shape[:2]
        scale = min(1.0, (GLANCE_PIXELS / (height * width)) ** 0.5, 4096 / max(height, width))
        glance = self._ocr.detect(shrink(image, round(max(height, width) * scale)))
        boxes, faint = ([box / scale for box in found] for found in glance)
        view = _closer_view(image, boxes, scale)
        if view is None:
            return boxes, boxes + faint
        pixels, back = view
        closer, fainter = (
            [cv2.transform(box[None], back)[0] for box in found]
            for found in self._ocr.detect(pixels)
        )
        missed = [
            box
            for box in boxes
            if not _within(box, closer) and not any(_within(part, [box]) for part in closer)
        ]
        return closer + missed, boxes + faint + closer + fainter

    def _read_lines(self, image: Pixels, boxes: list[Polygon]) -> list[Line]:
        forward = self._forward(image, boxes)
        lines = []
        for found in boxes:
            box = layout.facing(found, forward)
            text, confidence = self._ocr.recognise(image, box)
            if confidence < _CERTAIN and layout.length(box) > 2.5 * layout.height(box):
                # It may face away from the rest, like a second card on the table.
                turned = np.roll(box, 2, axis=0)
                other, other_confidence = self._ocr.recognise(image, turned)
                if other_confidence > confidence + 0.1 and len(other) >= len(text):
                    box, text, confidence = turned, other, other_confidence
            # Handles, windows and stains all pass for one character.
            if confidence >= (_LEGIBLE if len(text) > 1 else _CERTAIN):
                lines.append(Line(text, box, layout.height(box)))
        return lines if any(len(line.text) > 1 for line in lines) else []

    def _forward(self, image: Pixels, boxes: list[Polygon]) -> Polygon:
        """Which way the text reads, found by trying its clearest lines both ways up."""
        forward = layout.main_direction(boxes)
        forward = forward if forward[0] >= 0 else -forward
        along = [box for box in boxes if abs(layout.direction(box) @ forward) > 0.9]
        lead = 0.0
        for box in sorted(along, key=layout.length, reverse=True)[:4]:
            for sign in (1, -1):
                text, confidence = self._ocr.recognise(image, layout.facing(box, sign * forward))
                lead += sign * len(text) * confidence**4
            if abs(lead) > 8:
                break
        # A near tie goes to the picture as it was taken.
        return forward if lead > -0.5 * forward[0] else -forward


def _closer_view(
    image: Pixels, boxes: list[Polygon], glance_scale: float
) -> tuple[Pixels, Polygon] | None:
    """The text's area, level and enlarged, and the matrix back. None if it would show no more."""
    boxes = [box for box in boxes if layout.length(box) > 1.5 * layout.height(box)]
    if not boxes:
        return None
    x, y = layout.main_direction(boxes)
    turn = np.array([[x, y], [-y, x]]) * (1 if x >= 0 else -1)
    heights = [layout.height(box) for box in boxes]
    points = np.concatenate(boxes) @ turn.T
    # The margin takes in small print that the glance missed.
    margin = 4 * float(np.median(heights))
    frame = (np.array([(0, 0), (0, 1), (1, 0), (1, 1)]) * image.shape[1::-1]) @ turn.T
    low = np.maximum(points.min(axis=0) - margin, frame.min(axis=0))
    extent = np.maximum(np.minimum(points.max(axis=0) + margin, frame.max(axis=0)) - low, 1)
    wanted = 1.3 * _CLEAR_HEIGHT / float(np.percentile(heights, 20))
    scale = min(wanted, float(CLOSE_PIXELS / extent.prod()) ** 0.5, 2.0)
    if abs(x) > np.cos(np.radians(4)) and scale < 1.3 * glance_scale:
        return None
    source = shrink(image, max(1, round(max(image.shape) * scale)))
    reduced = max(source.shape[:2]) / max(image.shape[:2])
    width, height = (max(32, math.ceil(side * scale / 32) * 32) for side in extent)
    back = np.column_stack([turn.T / scale, turn.T @ low])
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    grey = (128, 128, 128)
    return cv2.warpAffine(source, back * reduced, (width, height), None, flags, 0, grey), back


def _within(box: Polygon, others: list[Polygon]) -> bool:
    x, y = box.mean(axis=0).tolist()
    return any(
        cv2.pointPolygonTest(other.astype(np.float32), (x, y), False) >= 0 for other in others
    )


def _find_barcodes(image: Pixels) -> tuple[list[Barcode], list[Polygon]]:
    """The codes that can be read, and the outlines of those and of any that cannot."""
    barcodes, regions = [], []
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    for code in zxingcpp.read_barcodes(grey, return_errors=True):
        at = code.position
        corners = at.top_left, at.top_right, at.bottom_right, at.bottom_left
        box = np.array([(corner.x, corner.y) for corner in corners], np.float32)
        regions.append(box)
        if code.valid and code.text:
            barcodes.append(Barcode(code.text, box))
    return barcodes, regions
