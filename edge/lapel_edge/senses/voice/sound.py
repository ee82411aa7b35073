"""Samples, and decoding them from files."""

import contextlib
from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import numpy as np
from numpy.typing import NDArray

from lapel_shared.errors import BadInput

if TYPE_CHECKING:
    from av.container import InputContainer

Samples = NDArray[np.float32]

RATE = 16_000
CHUNK = RATE // 10
REPLAY = "file:"  # before a path, in the place of a device's name

# No playlists: they would have FFmpeg open other files and addresses.
_FORMATS = "wav,w64,mp3,mov,ogg,flac,aac,aiff,amr,caf,matroska"


def from_pcm(pcm: bytes) -> Samples:
    return np.frombuffer(pcm, "<i2").astype(np.float32) / np.float32(32768)


def seconds_in(path: Path) -> float:
    """The length that the file declares, or 0."""
    import av

    with (
        contextlib.suppress(av.FFmpegError, OSError),
        path.open("rb") as file,
        _open(file) as found,
    ):
        return (found.duration or 0) / av.time_base
    return 0


def decode(path: Path) -> Generator[Samples, None, None]:
    """A recording in chunks of 100 ms, so that its length costs no memory."""
    try:
        with path.open("rb") as file:
            yield from _decode(file, path.name)
    except OSError as error:
        raise BadInput(f"{path.name} cannot be read ({error.strerror}). Check the name.") from None


def _open(file: BinaryIO) -> "InputContainer":
    import av

    options = {"format_whitelist": _FORMATS}
    return av.open(file, "r", container_options=options, metadata_errors="ignore")


def _decode(file: BinaryIO, name: str) -> Generator[Samples, None, None]:
    import av

    resampler: av.AudioResampler | None = None
    shape, decoded = None, False

    def chunks(frame: av.AudioFrame | None) -> Generator[Samples, None, None]:
        for each in resampler.resample(frame) if resampler else []:
            yield from_pcm(each.to_ndarray().tobytes())

    try:
        with _open(file) as container:
            if not container.streams.audio:
                raise BadInput(f"{name} has no sound track. Give a WAV, MP3, M4A or Ogg file.")
            damaged = False
            for packet in container.demux(container.streams.audio[0]):
                try:
                    frames = packet.decode()
                except av.InvalidDataError:  # one bad packet should not cost the rest
                    damaged = True
                    continue
                for frame in frames:
                    if shape != (shape := (frame.format.name, frame.layout.name, frame.rate)):
                        yield from chunks(None)
                        resampler = av.AudioResampler("s16", "mono", RATE, frame_size=CHUNK)
                    decoded = True
                    yield from chunks(frame)
            yield from chunks(None)
    except (av.FFmpegError, OSError):
        damaged = True
    if damaged and not decoded:
        raise BadInput(f"{name} is cut short or is not audio. Copy it again, or convert it to WAV.")
