"""A webcam, through OpenCV."""

import os
import sys
from pathlib import Path

import cv2

from lapel_edge.senses.cameras.camera import PATIENCE_SECONDS, Camera, CameraError
from lapel_edge.senses.cameras.pictures import upright
from lapel_edge.senses.vision.frames import Pixels
from lapel_edge.settings import CameraSettings

_BUFFERS = 4  # what a driver queues if it cannot be told otherwise
_WARM_UP_FRAMES = 8  # The first are dark, while exposure settles.


class UsbCamera(Camera):
    def __init__(self, settings: CameraSettings, *, small: bool = False) -> None:
        self._source = settings.source or "0"
        self._rotation = settings.rotation
        self._size = (1280, 720) if small else (1920, 1080)
        self._video: cv2.VideoCapture | None = None
        self._buffers = self._stale = 0
        self.name = "webcam"

    def open(self) -> None:
        self._connect()

    def capture(self, *, deliberate: bool = False) -> Pixels:
        video = self._video or self._connect()
        # The driver filled its buffers just after the last capture, and has waited since.
        if all(video.grab() for _ in range(self._stale)):
            self._stale = self._buffers
            arrived, image = video.read()
            if arrived:
                return upright(image, self._rotation)
        self.close()
        raise CameraError("The webcam has stopped sending pictures. Plug it in again.")

    def rest(self) -> None:
        self.close()

    def close(self) -> None:
        video, self._video = self._video, None
        if video:
            video.release()

    def _connect(self) -> cv2.VideoCapture:
        self.close()
        os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", str(int(PATIENCE_SECONDS)))
        if sys.platform == "linux":
            video = cv2.VideoCapture(self._device_file(), cv2.CAP_V4L2)
        elif self._source.isdecimal():
            video = cv2.VideoCapture(int(self._source))
        else:
            raise CameraError("A webcam goes by number. Empty camera.source, or set it to 0.")
        if not video.isOpened():
            raise CameraError(
                "The webcam cannot be opened. Close other programs that use it, "
                "or set camera.source to another number."
            )
        # Uncompressed, most webcams manage this size only a few times a second.
        video.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        video.set(cv2.CAP_PROP_FRAME_WIDTH, self._size[0])
        video.set(cv2.CAP_PROP_FRAME_HEIGHT, self._size[1])
        self._buffers = 2 if video.set(cv2.CAP_PROP_BUFFERSIZE, 1) else _BUFFERS + 1
        self._video, self._stale = video, _WARM_UP_FRAMES
        return video

    def _device_file(self) -> str:
        source = self._source
        path = Path(f"/dev/video{source}" if source.isdecimal() else source)
        if not path.exists():
            where = "" if "://" in source else f" at {path}"  # An address may hold a password.
            raise CameraError(
                f"There is no webcam{where}. Plug one in, or set camera.kind and camera.source."
            )
        if not os.access(path, os.R_OK | os.W_OK):
            raise CameraError(f"{path} is not yours to use. Join the video group and log in again.")
        return str(path)
