"""The only form in which a picture may leave the device."""

from collections.abc import Iterable

import cv2
import numpy as np

from lapel_edge.senses.vision.frames import Pixels, Polygon, shrink

MAX_SIDE = 768


def masked_jpeg(image: Pixels, regions: Iterable[Polygon]) -> bytes:
    """A small JPEG with the regions blacked out. Made from bare pixels, it has no metadata."""
    small = shrink(image, MAX_SIDE).copy()
    scale = np.divide(small.shape[1::-1], image.shape[1::-1])
    for region in regions:
        centre, (width, height), angle = cv2.minAreaRect((region * scale).astype(np.float32))
        short, long = sorted((width, height))
        # Detection clips descenders and drops a line's first or last character, so a line gets
        # most margin at its ends. A square code needs little.
        unit = min(short, 12 + long / 16)
        across, along = 6 + 0.7 * unit, 6 + 2 * unit
        size = (
            (width + along, height + across) if width > height else (width + across, height + along)
        )
        corners = cv2.boxPoints((centre, size, angle))
        cv2.fillConvexPoly(small, corners.round().astype(np.int32), (0, 0, 0))
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()
