"""Find print in a millisecond or two, with no network: fine strokes crowded on an even sheet."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from lapel_edge.senses.vision.frames import Pixels, above, halved

CELL = 8  # Print is mapped in squares of this many pixels.
_DOCUMENT = 16  # Cells of print: two or three words.
_FAINTEST = 18  # Grey levels between a stroke and its ground.
_LIT = 60
_PEN = np.ones((9, 9), np.uint8)


@dataclass(frozen=True, eq=False)
class Ink:
    """Masks: `strokes` of the pixels of fine lines, `letters` and `sheets` of cells."""

    strokes: Pixels
    letters: Pixels
    sheets: Pixels

    @cached_property
    def page(self) -> Pixels:
        """The cells in and around the print of the main sheets, without specks elsewhere."""
        joined: Pixels = self.sheets | self.letters
        labels: Pixels = cv2.connectedComponents(joined, connectivity=4)[1]
        amounts = np.bincount(labels[self.letters > 0], minlength=labels.max() + 1)
        main = amounts >= 0.2 * amounts.max()
        # A small card before a large poster is still what the wearer is looking at.
        height, width = labels.shape
        middle = labels[height // 3 : -height // 3, width // 3 : -width // 3]
        main[middle] |= amounts[middle] >= _DOCUMENT // 2
        around = cv2.dilate(self.letters, _PEN[:5, :5]) & self.sheets | self.letters
        return np.asarray(around * main[labels])

    @property
    def amount(self) -> int:
        return cv2.countNonZero(self.letters)

    @property
    def is_document(self) -> bool:
        return self.amount >= _DOCUMENT

    @property
    def area(self) -> tuple[slice, slice]:
        """The rows and columns of pixels around the page, in whole cells."""
        x, y, width, height = cv2.boundingRect(self.page)
        return (
            slice(max(y - 1, 0) * CELL, (y + height + 1) * CELL),
            slice(max(x - 1, 0) * CELL, (x + width + 1) * CELL),
        )


def find_ink(grey: Pixels) -> Ink:
    """Dark on light and light on dark alike. The picture's sides are whole cells."""
    dark, light = _ink(grey, cv2.MORPH_CLOSE), _ink(grey, cv2.MORPH_OPEN)
    letters = dark.letters | light.letters
    # The border holds what the wearer is not looking at, and the clock that some cameras burn in.
    y, x = (max(1, side // 14) for side in letters.shape)
    letters[:y] = letters[-y:] = letters[:, :x] = letters[:, -x:] = 0
    return Ink(dark.strokes | light.strokes, letters, dark.sheets | light.sheets)


def _ink(grey: Pixels, erase: int) -> Ink:
    """The ink of one polarity: whatever the given morphology erases."""
    ground = cv2.morphologyEx(grey, erase, _PEN)
    ink, half = cv2.absdiff(ground, grey), halved(ground)
    unevenness = cv2.morphologyEx(half, cv2.MORPH_GRADIENT, _PEN[:5, :5])
    least = np.maximum(cv2.convertScaleAbs(unevenness, alpha=3), np.full_like(half, _FAINTEST))
    least = cv2.resize(least, grey.shape[::-1])
    strokes = cv2.compare(ink, least, cv2.CMP_GT)
    paper = halved(halved(half))
    sheets = _sheets(paper)
    # Shadows are even too, so on a dark ground only bright ink counts.
    lit = above(paper, _LIT)
    if erase == cv2.MORPH_OPEN:
        lit |= cv2.dilate(above(cell_means(above(ink, _LIT)), 0), _PEN[:3, :3])
    letters: Pixels = cv2.bitwise_and(cv2.dilate(sheets, _PEN[:3, :3]), lit)
    if cv2.countNonZero(letters):
        x, y, width, height = cv2.boundingRect(letters)
        x, y, right, bottom = max(x - 1, 0), max(y - 1, 0), x + width + 1, y + height + 1
        part = strokes[y * CELL : bottom * CELL, x * CELL : right * CELL]
        letters[y:bottom, x:right] &= _crowded(part)
    if cv2.countNonZero(letters):
        # Cloth and gravel are all strokes, with no bare paper between them.
        bare = cell_means(cv2.compare(ink, cv2.convertScaleAbs(least, alpha=1 / 3), cv2.CMP_LT))
        letters &= above(cv2.blur(bare, (5, 5)), 0.4 * 255)
    return Ink(strokes, letters, sheets)


def _sheets(paper: Pixels) -> Pixels:
    """The cells in a patch of even ground."""
    spread = cv2.morphologyEx(paper, cv2.MORPH_GRADIENT, _PEN[:3, :3])
    even = cv2.compare(spread, paper // 14 + 5, cv2.CMP_LE)
    return cv2.dilate(cv2.erode(even, _PEN[:4, :4]), _PEN[:4, :4], anchor=(1, 1))


def _crowded(strokes: Pixels) -> Pixels:
    """A rim or a cable is a stroke too, but only letters have many edges running both ways."""
    padded = cv2.copyMakeBorder(strokes, 0, 1, 0, 1, cv2.BORDER_REPLICATE)
    across, down = (
        cv2.blur(cell_means(strokes ^ moved), (3, 3))
        for moved in (padded[1:, :-1], padded[:-1, 1:])
    )
    return above(np.minimum(across, down), 0.04 * 255)


def cell_means(values: Pixels) -> Pixels:
    return halved(halved(halved(values)))
