import os
from datetime import UTC, datetime, timedelta, timezone
from fractions import Fraction

import av
import numpy as np
import pytest
from PIL import ExifTags, Image

from lapel_edge.senses.vision import media
from lapel_edge.senses.vision.media import Video, load_photo
from lapel_shared.errors import BadInput

ZONE = timezone(timedelta(hours=2))
Turn = Image.Transpose


def noise(seed=0):
    return np.random.default_rng(seed).integers(0, 256, (48, 64, 3), np.uint8)


def film(path, milliseconds=range(0, 5000, 100), rotation=0, created=None):
    """A video whose top left corner is white."""
    options = {"movflags": "faststart"} if path.suffix == ".mp4" else {}
    with av.open(str(path), "w", options=options) as container:
        if created:
            container.metadata["creation_time"] = created
        stream = container.add_stream("mpeg4", rate=10, width=64, height=48)
        stream.codec_context.time_base = Fraction(1, 1000)
        if rotation:
            stream.set_display_rotation(rotation)
        for stamp in milliseconds:
            pixels = noise(stamp) // 2
            pixels[:16, :16] = 255
            picture = av.VideoFrame.from_ndarray(pixels, format="bgr24")
            picture.pts, picture.time_base = stamp, Fraction(1, 1000)
            container.mux(stream.encode(picture))
        container.mux(stream.encode())
    return path


@pytest.mark.parametrize(
    ("orientation", "stored"),
    [
        (0, None),
        (1, None),
        (2, Turn.FLIP_LEFT_RIGHT),
        (3, Turn.ROTATE_180),
        (4, Turn.FLIP_TOP_BOTTOM),
        (5, Turn.TRANSPOSE),
        (6, Turn.ROTATE_90),
        (7, Turn.TRANSVERSE),
        (8, Turn.ROTATE_270),
    ],
)
def test_photos_come_out_upright_and_bgr(tmp_path, orientation, stored):
    photo, exif = Image.fromarray(noise()), Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    (photo if stored is None else photo.transpose(stored)).save(tmp_path / "a.png", exif=exif)
    assert np.array_equal(load_photo(tmp_path / "a.png", ZONE).image, noise()[..., ::-1])


@pytest.mark.parametrize(
    ("mode", "colour", "expected"),
    [
        ("L", 90, (90, 90, 90)),
        ("1", 1, (255, 255, 255)),
        ("RGBA", (0, 0, 0, 0), (255, 255, 255)),
        ("CMYK", (0, 255, 255, 0), (0, 0, 255)),
        ("I;16", 128 * 256, (128, 128, 128)),
    ],
)
def test_every_colour_mode_becomes_bgr(tmp_path, mode, colour, expected):
    Image.new(mode, (8, 8), colour).save(tmp_path / "a.tif")
    assert tuple(load_photo(tmp_path / "a.tif", ZONE).image[0, 0]) == expected


@pytest.mark.parametrize(
    ("taken", "offset", "expected"),
    [
        ("2024:05:06 07:08:09", "-05:00", "2024-05-06T07:08:09-05:00"),
        ("2024:05:06 07:08:09", "   :  ", "2024-05-06T07:08:09+02:00"),
        ("0000:00:00 00:00:00", "", "2001-09-09T03:46:40+02:00"),
    ],
)
def test_photo_time(tmp_path, taken, offset, expected):
    path, exif = tmp_path / "a.jpg", Image.Exif()
    tags = exif.get_ifd(ExifTags.IFD.Exif)
    tags[ExifTags.Base.DateTimeOriginal], tags[ExifTags.Base.OffsetTimeOriginal] = taken, offset
    Image.fromarray(noise()).save(path, exif=exif)
    os.utime(path, (1e9, 1e9))
    assert load_photo(path, ZONE).time.isoformat() == expected
    told = datetime(2020, 1, 1, tzinfo=UTC)
    assert load_photo(path, ZONE, told).time == told


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp", "a.tif", "a.mp4", "a.mkv"])
@pytest.mark.parametrize("fault", ["empty", "cut", "text", "missing"])
def test_bad_files_get_one_line_and_no_chatter(tmp_path, capfd, name, fault):
    path = tmp_path / name
    is_video = path.suffix in media.VIDEO_SUFFIXES
    film(path) if is_video else Image.fromarray(noise()).save(path)
    whole = path.read_bytes()
    path.unlink()
    if fault != "missing":
        path.write_bytes({"empty": b"", "cut": whole[: len(whole) // 3], "text": b"hi"}[fault])
    with pytest.raises(BadInput, match=name) as raised:
        list(Video(path, ZONE)) if is_video else load_photo(path, ZONE)
    assert "\n" not in str(raised.value)
    assert capfd.readouterr() == ("", "")


def test_a_huge_photo_is_refused(tmp_path):
    Image.new("1", (12_000, 11_000)).save(tmp_path / "a.png")
    with pytest.raises(BadInput, match="megapixels"):
        load_photo(tmp_path / "a.png", ZONE)


def test_video_is_sampled_from_its_creation_time(tmp_path):
    video = Video(film(tmp_path / "walk.mp4", created="2024-05-06T07:00:00Z"), ZONE)
    frames = list(video)
    assert [frame.ref for frame in frames] == [f"walk.mp4#t={t}" for t in (0.0, 1.5, 3.0, 4.5)]
    assert frames[2].time.isoformat() == "2024-05-06T09:00:03+02:00"
    assert video.samples == 4


def test_an_uneven_frame_rate_is_sampled_by_time(tmp_path):
    video = Video(film(tmp_path / "a.mp4", [0, 100, 200, 1600, 1700, 6200, 6300]), ZONE)
    assert [frame.ref for frame in video] == ["a.mp4#t=0.0", "a.mp4#t=1.6", "a.mp4#t=6.2"]


def test_video_is_turned_upright(tmp_path):
    image = next(iter(Video(film(tmp_path / "a.mp4", rotation=-90), ZONE))).image
    assert image.shape == (64, 48, 3)
    assert image[:12, -12:].mean() > 230


def test_a_broken_video_gives_what_it_can(tmp_path):
    path = film(tmp_path / "a.mp4", range(0, 10_000, 100))
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    frames = []
    with pytest.raises(BadInput, match="cut short"):
        frames.extend(Video(path, ZONE))
    assert len(frames) >= 2
