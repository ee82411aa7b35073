"""Reading an invite from its QR code, when the wearer asks for that. No picture is kept."""

import contextlib
import time
import warnings
from collections.abc import Iterator
from typing import BinaryIO

import cv2
import numpy as np
import pi_heif
import zxingcpp
from PIL import Image

from lapel_edge.cameras import CameraEnded, make_camera
from lapel_edge.device import Device
from lapel_edge.vision.frames import Pixels
from lapel_edge.wearable import button
from lapel_edge.wearable.board import Board
from lapel_edge.wearable.presence import is_running
from lapel_shared.errors import BadInput, LapelError
from lapel_shared.invite import Invite

_LOOK_SECONDS = 60
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "BMP", "GIF", "TIFF")
_MOST_PIXELS = 50_000_000
_LARGE_ENOUGH = (2000, 2000)  # a JPEG can be decoded smaller, which spares a small board's memory
_SCALES = (1, 0.5, 2)  # smaller evens out a screen's own pixels, and larger helps a distant code
_INSTEAD = "Photograph the code instead, for `lapel pair --scan PICTURE` or the page of `lapel ui`."

pi_heif.register_heif_opener()


def invite_in_picture(file: BinaryIO) -> Invite:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=_FORMATS) as photo:
            photo.draft("L", _LARGE_ENOUGH)
            if photo.width * photo.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            grey = _on_white(photo)
    except Image.DecompressionBombError:
        raise BadInput("That picture is too large. Crop it to the QR code.") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise BadInput("That is not a whole picture. Use a JPEG, PNG or HEIC.") from None
    if invite := _invite_in(grey):
        return invite
    raise BadInput("No invite's QR code is in that picture. Take it closer, and hold still.")


def invite_in_view(device: Device) -> Invite:
    """The first that the device's camera sees."""
    if is_running(device.home):
        raise LapelError(f"`lapel run` has the camera. {_INSTEAD}")
    if not (camera := make_camera(device.settings.camera)):
        raise LapelError(f"The settings name no camera. {_INSTEAD}")
    end = time.monotonic() + _LOOK_SECONDS
    with _light_on(device), contextlib.closing(camera), contextlib.suppress(CameraEnded):
        camera.open()
        while time.monotonic() < end:
            if (frame := camera.capture(deliberate=True)) is None:
                time.sleep(0.2)
            elif invite := _invite_in(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)):
                return invite
    raise LapelError(f"The camera saw no invite. {_INSTEAD}")


@contextlib.contextmanager
def _light_on(device: Device) -> Iterator[None]:
    """The LED is a bystander's only notice, whatever the camera is open for."""
    board = Board(device, small=False)
    has_led = button.button_kind(device.settings.button) == "gpio"
    pins = button.pins(board, lambda _: None) if has_led else contextlib.nullcontext()
    with pins, board.recording():
        yield


def _on_white(photo: Image.Image) -> Pixels:
    if photo.has_transparency_data:
        photo = Image.alpha_composite(Image.new("RGBA", photo.size, "white"), photo.convert("RGBA"))
    return np.asarray(photo.convert("L"))


def _invite_in(grey: Pixels) -> Invite | None:
    for scale in _SCALES:
        if grey.size * scale**2 > _MOST_PIXELS / 4 and scale > 1:
            continue
        size = [max(1, round(side * scale)) for side in reversed(grey.shape)]
        method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
        scaled, found = cv2.resize(grey, size, interpolation=method), set()
        for code in zxingcpp.read_barcodes(scaled, formats=zxingcpp.BarcodeFormat.QRCode):
            with contextlib.suppress(BadInput):
                found.add(Invite.parse(code.text))
        if len(found) > 1:
            raise BadInput("Several invites are in view. Show only the one that you mean.")
        if found:
            return found.pop()
    return None
