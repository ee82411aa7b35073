"""A video, or a folder of photos, played back one sample for each capture."""

from collections.abc import Iterator
from datetime import UTC
from pathlib import Path

from lapel_edge.senses.cameras.camera import Camera, CameraEnded, CameraError
from lapel_edge.senses.vision.frames import Pixels
from lapel_edge.senses.vision.media import PHOTO_SUFFIXES, VIDEO_SUFFIXES, Video, load_photo
from lapel_shared.errors import BadInput

_PLAYABLE = PHOTO_SUFFIXES | VIDEO_SUFFIXES


class Replay(Camera):
    """Each capture moves on by one photo or 1.5 s of video, whatever the clock does.

    It keeps its place when closed, so that a pause or a damaged file does not start it again.
    """

    def __init__(self, path: Path | None) -> None:
        self.name = f"replay of {path.name}" if path else "replay"
        self._path = path
        self._files: list[Path] | None = None
        self._playing: Iterator[Pixels] | None = None

    def open(self) -> None:
        if self._files is None:
            self._files = self._list()

    def capture(self, *, deliberate: bool = False) -> Pixels:
        self.open()
        while True:
            try:
                if self._playing and (image := next(self._playing, None)) is not None:
                    return image
            except BadInput as error:
                raise CameraError(str(error)) from None
            if not self._files:
                raise CameraEnded
            self._playing = _pictures(self._files.pop(0))

    def close(self) -> None:
        """There is no hardware to let go of."""

    def _list(self) -> list[Path]:
        path = self._path
        cure = "Set camera.source to a video or a folder of photos."
        if path is None:
            raise CameraError(f"There is nothing to replay. {cure}")
        try:
            found = [path] if path.is_file() else sorted(filter(_playable, path.iterdir()))
        except OSError as error:
            raise CameraError(f"Cannot replay {path}: {error.strerror}. {cure}") from None
        if not found:
            raise CameraError(f"{path} holds no photos or videos. {cure}")
        return found


def _playable(path: Path) -> bool:
    return path.suffix.lower() in _PLAYABLE and not path.name.startswith(".")


def _pictures(path: Path) -> Iterator[Pixels]:
    if path.suffix.lower() in PHOTO_SUFFIXES:
        yield load_photo(path, UTC).image
    else:
        yield from (frame.image for frame in Video(path, UTC))
