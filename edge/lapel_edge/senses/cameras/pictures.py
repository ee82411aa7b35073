"""Turning what a camera sends into an upright picture."""

import io

import cv2
import numpy as np
from PIL import Image

from lapel_edge.senses.cameras.camera import CameraError
from lapel_edge.senses.vision.frames import Pixels

_MOST_PIXELS = 25_000_000
_TURNS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}


def upright(image: Pixels, rotation: int) -> Pixels:
    return cv2.rotate(image, _TURNS[rotation]) if rotation else image


def decode(data: bytes, camera: str) -> Pixels:
    try:
        with Image.open(io.BytesIO(data), formats=("JPEG", "PNG")) as picture:
            if picture.width * picture.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            return cv2.cvtColor(np.asarray(picture.convert("RGB")), cv2.COLOR_RGB2BGR)
    except Image.DecompressionBombError:
        raise CameraError(f"The {camera} sent too large a picture. Lower its resolution.") from None
    except (OSError, ValueError, SyntaxError):
        raise CameraError(
            f"The {camera} did not send a whole JPEG picture. Check camera.source and the signal."
        ) from None
