import pytest
from PIL import ExifTags

from lapel_edge.life.places import track
from lapel_edge.tools.demo.scenes import sign
from tests.support.tracks import HOME, OFFICE, minute, nmea, sentence


def spots(device):
    return list(track.since(device.db, 0))


def gpx(*points):
    written = "".join(
        f'<trkpt lat="{where[0]}" lon="{where[1]}">'
        + (f"<time>{time:%Y-%m-%dT%H:%M:%SZ}</time>" if time else "")
        + "</trkpt>\n"
        for time, where in points
    )
    return f'<?xml version="1.0"?>\n<gpx version="1.1"><trk><trkseg>{written}</trkseg></trk></gpx>'


GPX = gpx((minute(0), HOME), (None, (1, 1)), (minute(9), (0, 0)), (minute(30), OFFICE))
NMEA = nmea(minute(0), HOME) + nmea(minute(9), (1, 1), "V") + nmea(minute(30), OFFICE)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("walk.gpx", GPX),
        ("junk.GPX", f"\ufeffsaved by a logger\n{GPX}\nbye"),
        ("cut.gpx", GPX.replace("</trkseg></trk></gpx>", '<trkpt lat="3')),
        ("walk.nmea", NMEA),
        ("junk.nmea", f"=~= log =~=\n2,14,52*71\n\xff\0{NMEA}$GPGGA,123500,3842.74,N,009"),
        ("garbled.nmea", NMEA + nmea(minute(40), HOME).replace("3842", "3942")),
        ("receiver.txt", NMEA),
    ],
)
def test_a_track_is_read_once_and_makes_no_memory(device, lapel, tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert lapel("add", tmp_path / name)["kept"] == [name]
    assert lapel("add", tmp_path / name)["skipped"] == [{"ref": name, "reason": "repeat"}]
    assert [(spot.start, spot.point.link) for spot in spots(device)] == [
        (minute(0).timestamp(), HOME.link),
        (minute(30).timestamp(), OFFICE.link),
    ]
    assert not list(device.store.memories())


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        ("route.gpx", gpx((None, HOME)), "no position with a time"),
        ("page.gpx", "<html></html>", "not GPX"),
        ("bad.gpx", GPX.replace('lat="1"', 'lat="north"'), "damaged"),
        ("empty.nmea", "", "no position with a time"),
    ],
)
def test_a_useless_file_says_why(lapel, tmp_path, name, text, problem):
    (tmp_path / name).write_text(text)
    assert problem in lapel.fails("add", tmp_path / name)


def test_sentences_with_no_date_take_it_from_at_and_pass_midnight(device, lapel, tmp_path):
    path = tmp_path / "undated.nmea"
    fix = "3842.7404,N,00908.3922,W,1,08,01.0,20.0,M,45.5,M,,"
    path.write_text(sentence(f"GPGGA,235900,{fix}") + sentence(f"GPGGA,000100,{fix}"))
    assert "--at" in lapel.fails("add", path)
    lapel("add", path, "--at", "2026-03-10T23:58")
    assert spots(device)[0][:2] == (minute(719).timestamp(), minute(721).timestamp())


@pytest.mark.parametrize("options", [(), ("--ambient",)])
def test_a_photos_position_goes_with_the_photo(device, lapel, tmp_path, options):
    photo = sign(["Gate 12"]).convert("RGB")
    exif = photo.getexif()
    exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = "2026:03:10 12:00:00"
    exif.get_ifd(ExifTags.IFD.GPSInfo).update({1: "S", 2: (33, 51, 36), 3: "W", 4: (70, 30, 0)})
    photo.save(tmp_path / "gate.jpg", exif=exif)
    for _ in range(2):
        lapel("add", tmp_path / "gate.jpg", *options)
    assert [spot.point.link for spot in spots(device)] == ["geo:-33.86000,-70.50000"]
    lapel("forget", lapel("list", "episodic")[0]["id"], "--yes")
    assert not spots(device)
