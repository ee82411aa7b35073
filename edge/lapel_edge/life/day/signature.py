"""What a frame looks like, in 64 bytes: how much it holds of each colour, texture and slant.

These are counts over the whole frame. They say nothing of where anything is, so no picture, text
or face can be rebuilt or recognised from them.
"""

import cv2
import numpy as np

from lapel_edge.senses.vision.frames import Pixels, shrink

_SIDE = 160
_NEIGHBOURS = ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))
_GRAIN = 3  # Grey levels: smaller differences are the sensor's noise.


def signature(image: Pixels) -> bytes:
    """Square roots of shares, so that plain distance between two is Hellinger's."""
    small = shrink(image, _SIDE)
    grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
    parts = (_colours(small), _textures(grey), _textures(shrink(grey, _SIDE // 3)), _slants(grey))
    shares = np.concatenate([part / max(part.sum(), 1e-9) for part in parts])
    return bytes(np.round(255 * np.sqrt(shares)).astype(np.uint8))


def _colours(image: Pixels) -> Pixels:
    """Four lightnesses by three by three tints. A pixel is shared between neighbouring bins."""
    lab = cv2.cvtColor(image, cv2.COLOR_BGR2Lab).reshape(-1, 3)[::5].astype(np.float32)
    centres = ((32, 96, 160, 224), (112, 128, 144), (108, 128, 148))
    weights = [
        np.stack([np.interp(channel, levels, row) for row in np.eye(len(levels))])
        for channel, levels in zip(lab.T, centres, strict=True)
    ]
    counts: Pixels = np.einsum("in,jn,kn->ijk", *weights)
    return counts.ravel()


def _textures(grey: Pixels) -> Pixels:
    """Uniform local binary patterns, which hold when the camera tilts or the light dims."""
    height, width = grey.shape
    padded = np.pad(grey.astype(np.int16), 1, mode="edge")
    around = [padded[1 + y : 1 + y + height, 1 + x : 1 + x + width] for y, x in _NEIGHBOURS]
    brighter = np.stack(around) - grey > _GRAIN
    turns = (brighter != np.roll(brighter, 1, axis=0)).sum(axis=0)
    return np.bincount(np.where(turns <= 2, brighter.sum(axis=0), 9).ravel(), minlength=10)


def _slants(grey: Pixels) -> Pixels:
    across, down = (cv2.Sobel(grey, cv2.CV_32F, *order) for order in ((1, 0), (0, 1)))
    slant = np.round(np.arctan2(down, across) * 8 / np.pi).astype(int) % 8
    return np.bincount(slant.ravel(), np.hypot(across, down).ravel(), minlength=8)
