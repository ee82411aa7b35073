"""What every camera offers."""

from abc import ABC, abstractmethod

from lapel_edge.senses.vision.frames import Pixels
from lapel_shared.errors import LapelError

PATIENCE_SECONDS = 4.0
"""How long a driver waits for its hardware before it reports a stall."""


class CameraError(LapelError):
    """The camera is missing, stalled or unplugged. Closing and opening it may bring it back."""


class CameraEnded(Exception):
    """A replay has no more frames."""


class Camera(ABC):
    """A source of pictures, used from one thread. Constructing one touches no hardware."""

    name: str
    is_screen = False

    @abstractmethod
    def open(self) -> None:
        """Connects, or raises `CameraError`."""

    @abstractmethod
    def capture(self, *, deliberate: bool = False) -> Pixels | None:
        """A fresh, upright BGR frame, or None when nothing may be captured now.

        It returns or raises `CameraError` within seconds. A deliberate capture may stop to focus.
        """

    def rest(self) -> None:  # noqa: B027 (most cameras have nothing to switch off)
        """Uses as little power as it can until the next capture."""

    @abstractmethod
    def close(self) -> None:
        """Lets go of the hardware. Safe at any time, and `open` works again afterwards."""
