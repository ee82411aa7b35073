"""The desktop, less the windows that must never be captured."""

from contextlib import suppress
from typing import TYPE_CHECKING

import cv2
import numpy as np

from lapel_edge.senses.cameras.camera import Camera, CameraError
from lapel_edge.senses.cameras.windows import Area, BarredWindows
from lapel_edge.senses.vision.frames import Pixels
from lapel_edge.settings import CameraSettings
from lapel_shared.errors import MissingExtra

if TYPE_CHECKING:
    from mss import MSS

_UNREADABLE = "The screen cannot be captured. Run Lapel inside an X11 desktop, with DISPLAY set."


class Screen(Camera):
    name = "screen"
    is_screen = True

    def __init__(self, settings: CameraSettings) -> None:
        self._monitor = settings.source or "1"
        self._words = [word.strip() for word in settings.never_capture if word.strip()]
        self._windows: BarredWindows | None = None
        self._grabber: MSS | None = None

    def open(self) -> None:
        self.close()
        try:
            import mss
        except ImportError:
            raise CameraError(str(MissingExtra("Capturing the screen", "screen"))) from None
        self._windows = BarredWindows(self._words) if self._words else None
        try:
            self._grabber = mss.MSS()
            count = len(self._grabber.monitors) - 1
        except mss.ScreenShotError:
            self.close()
            raise CameraError(_UNREADABLE) from None
        if not self._monitor.isdecimal() or int(self._monitor) > count:
            self.close()
            raise CameraError(
                f"There is no such monitor. Set camera.source to a number up to {count}, "
                "or to 0 for all of them."
            )

    def capture(self, *, deliberate: bool = False) -> Pixels | None:
        if self._grabber is None:
            raise CameraError(_UNREADABLE)
        from mss import ScreenShotError

        barred = self._barred()
        try:
            monitor = self._grabber.monitors[int(self._monitor)]
            image = cv2.cvtColor(np.asarray(self._grabber.grab(monitor)), cv2.COLOR_BGRA2BGR)
        except (ScreenShotError, AssertionError):  # mss asserts that the X server replied.
            raise CameraError(_UNREADABLE) from None
        if barred is None or barred != self._barred():
            return None  # One came, went or moved, and could be anywhere in the picture.
        x, y = monitor["left"], monitor["top"]
        for left, top, right, bottom in barred:
            image[max(top - y, 0) : max(bottom - y, 0), max(left - x, 0) : max(right - x, 0)] = 0
        return None if barred and not image.any() else image

    def close(self) -> None:
        windows, grabber, self._windows, self._grabber = self._windows, self._grabber, None, None
        if windows:
            windows.close()
        if grabber:
            from mss import ScreenShotError

            with suppress(ScreenShotError, AssertionError):
                grabber.close()

    def _barred(self) -> list[Area] | None:
        return self._windows.areas() if self._windows else []
