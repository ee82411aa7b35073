"""Photos and videos on disk, as upright frames with the time they were taken."""

import math
import warnings
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta, tzinfo
from pathlib import Path
from typing import TYPE_CHECKING

import cv2
import numpy as np
import pi_heif
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from lapel_edge.senses.vision.frames import Frame, Pixels
from lapel_shared.errors import BadInput

if TYPE_CHECKING:
    from av import VideoFrame
    from av.container import InputContainer

PHOTO_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif", ".bmp", ".gif", ".tif", ".tiff"}
)
VIDEO_SUFFIXES = frozenset({".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".3gp"})
SAMPLE_SECONDS = 1.5
MAX_MEGAPIXELS = 120

# A file's content picks its decoder. Left open, the choice would include PostScript, which runs a
# program, and playlists, which open other files and addresses.
_PHOTO_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "BMP", "GIF", "TIFF")
_VIDEO_FORMATS = "mov,matroska,avi"
_DECODING_ERRORS = (OSError, ValueError, SyntaxError, EOFError, RuntimeError)

pi_heif.register_heif_opener()


def load_photo(path: Path, zone: tzinfo, at: datetime | None = None) -> Frame:
    """The photo, timed by `at`, else by its EXIF data, else by the file's last change."""
    modified = _modified(path, zone)
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            path.open("rb") as file,  # given a name, Pillow maps a plain TIFF and turns it wrongly
            Image.open(file, formats=_PHOTO_FORMATS) as photo,
        ):
            if photo.width * photo.height > MAX_MEGAPIXELS * 1e6:
                raise Image.DecompressionBombError
            time = at or _exif_time(photo, zone) or modified
            ImageOps.exif_transpose(photo, in_place=True)
            return Frame(_to_bgr(photo), path.name, time)
    except Image.DecompressionBombError:
        raise BadInput(
            f"{path.name} is over {MAX_MEGAPIXELS} megapixels. Reduce it and add it again."
        ) from None
    except UnidentifiedImageError:
        raise BadInput(
            f"{path.name} is not a picture that Lapel can read. Save it as JPEG, PNG or HEIC."
        ) from None
    except _DECODING_ERRORS:
        raise _damaged(path) from None


def photo_time(path: Path, zone: tzinfo) -> datetime | None:
    """When the photo was taken, if it says so, without decoding it."""
    with (
        suppress(*_DECODING_ERRORS, Image.DecompressionBombError),
        warnings.catch_warnings(action="ignore"),
        Image.open(path, formats=_PHOTO_FORMATS) as photo,
    ):
        return _exif_time(photo, zone)
    return None


class Video:
    """A video file. Iterating gives a frame every 1.5 s; `samples` estimates how many."""

    def __init__(self, path: Path, zone: tzinfo, at: datetime | None = None) -> None:
        self._path = path
        modified = _modified(path, zone)
        with self._open() as container:
            stream = container.streams.video[0]
            if stream.width * stream.height > MAX_MEGAPIXELS * 1e6:
                raise BadInput(
                    f"{path.name} is over {MAX_MEGAPIXELS} megapixels a frame. Reduce it."
                )
            if stream.duration and stream.time_base:
                self._seconds = float(stream.duration * stream.time_base)
            elif len(container.streams) == 1:
                self._seconds = (container.duration or 0) / 1e6
            else:  # The container's length may be that of a longer sound track.
                self._seconds = 0.0
            length = self._seconds or (container.duration or 0) / 1e6
            self.samples = max(1, math.ceil(length / SAMPLE_SECONDS))
            self.start = at or _creation_time(container.metadata, zone) or modified

    def __iter__(self) -> Iterator[Frame]:
        due = 0.0
        for seconds, picture in self._decode():
            if seconds + 1e-3 < due:
                continue
            due = (math.floor((seconds + 1e-3) / SAMPLE_SECONDS) + 1) * SAMPLE_SECONDS
            upright = np.rot90(picture.to_ndarray(format="bgr24"), round(picture.rotation / 90))
            yield Frame(
                np.ascontiguousarray(upright),
                f"{self._path.name}#t={seconds:.1f}",
                self.start + timedelta(seconds=round(seconds, 1)),
            )

    def _decode(self) -> Iterator[tuple[float, "VideoFrame"]]:
        """Every picture, with its seconds from the first."""
        import av

        first, end = None, 0.0
        with self._open() as container:
            stream = container.streams.video[0]
            interval = 1 / float(stream.guessed_rate or 25)
            try:
                for index, picture in enumerate(container.decode(stream)):
                    stamp = index * interval if picture.pts is None else picture.time
                    first = stamp if first is None else first
                    shown = float(picture.duration * (picture.time_base or 0))
                    end = stamp + max(shown, interval)
                    yield stamp - first, picture
            except av.FFmpegError:
                raise _damaged(self._path) from None
        # A file cut between two packets ends without an error, but sooner than it promised.
        if first is None or end < self._seconds - SAMPLE_SECONDS:
            raise _damaged(self._path)

    def _open(self) -> "InputContainer":
        import av

        try:
            container = av.open(
                str(self._path.absolute()),
                container_options={"format_whitelist": _VIDEO_FORMATS},
                metadata_errors="ignore",
            )
        except av.FFmpegError:
            raise BadInput(
                f"{self._path.name} is cut short or is not a video. "
                "Copy it again, or convert it to MP4."
            ) from None
        streams = container.streams.video
        if not streams or streams[0].codec_context is None:
            container.close()
            raise BadInput(f"{self._path.name} has no picture to decode. Convert it to H.264 MP4.")
        return container


def _modified(path: Path, zone: tzinfo) -> datetime:
    """When the file last changed, having checked that it can be read and is not empty."""
    try:
        status = path.stat()
        if status.st_size == 0:
            raise BadInput(f"{path.name} is empty. Copy it again from where it came.")
        path.open("rb").close()
    except OSError as error:
        raise BadInput(
            f"Cannot open {path.name}: {error.strerror}. Check its path and permissions."
        ) from None
    return datetime.fromtimestamp(status.st_mtime, zone)


def _damaged(path: Path) -> BadInput:
    return BadInput(f"{path.name} is damaged or cut short. Copy it again from where it came.")


def _exif_time(photo: Image.Image, zone: tzinfo) -> datetime | None:
    tags = photo.getexif().get_ifd(ExifTags.IFD.Exif)
    taken = str(tags.get(ExifTags.Base.DateTimeOriginal, "")).strip("\0 ")
    offset = str(tags.get(ExifTags.Base.OffsetTimeOriginal) or tags.get(ExifTags.Base.OffsetTime))
    with suppress(ValueError):
        return datetime.strptime(taken + offset.strip("\0 "), "%Y:%m:%d %H:%M:%S%z")
    with suppress(ValueError):
        return datetime.strptime(taken, "%Y:%m:%d %H:%M:%S").replace(tzinfo=zone)
    return None


def _creation_time(metadata: dict[str, str], zone: tzinfo) -> datetime | None:
    with suppress(KeyError, ValueError, OverflowError):
        time = datetime.fromisoformat(metadata["creation_time"])
        if time.year > 1970:  # A camera with no clock writes its epoch.
            return time.astimezone(zone) if time.tzinfo else time.replace(tzinfo=zone)
    return None


def _to_bgr(photo: Image.Image) -> Pixels:
    if photo.mode.startswith("I"):  # Pillow would clip 16-bit greys rather than scale them.
        grey: Pixels = (np.asarray(photo) >> 8).clip(0, 255).astype(np.uint8)
        return cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR)
    if photo.has_transparency_data:
        paper = Image.new("RGBA", photo.size, "white")
        photo = Image.alpha_composite(paper, photo.convert("RGBA"))
    if photo.mode != "RGB":
        photo = photo.convert("RGB")
    return cv2.cvtColor(np.asarray(photo), cv2.COLOR_RGB2BGR)
