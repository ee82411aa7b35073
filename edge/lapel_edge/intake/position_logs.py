"""Tracks from files: GPX, and logs of NMEA sentences."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from lapel_edge.device import Device
from lapel_edge.intake.fingerprints import REPEAT, Fingerprint
from lapel_edge.life.places.geometry import Point
from lapel_edge.life.places.track import Fix, add_track
from lapel_shared.errors import BadInput
from lapel_shared.system.files import read_text

_SENTENCE = re.compile(r"\$[A-Z]{2}(?:RMC|GGA|GLL|ZDA),[^$*\n]*(?:\*[0-9A-Fa-f]{2})?")
_SOME_SENTENCE = re.compile(rb"^\$G[A-Z]{4},.*\*[0-9A-Fa-f]{2}\r?$", re.MULTILINE)
_HALF_A_DAY = timedelta(hours=12)


def is_track(path: Path) -> bool:
    """Receivers' logs often end in .txt or .log. Read as documents, they would be synced."""
    if path.suffix.lower() not in (".txt", ".log"):
        return path.suffix.lower() in (".gpx", ".nmea", ".nma")
    with path.open("rb") as file:
        return len(_SOME_SENTENCE.findall(file.read(4096))) >= 2


def add_log(device: Device, path: Path, at: datetime | None, *, named: bool) -> str | None:
    """Returns the reason if it was skipped. What was forgotten returns only from a `named` file."""
    fingerprint = Fingerprint(device, path.read_bytes())
    if fingerprint.memory_id() and not named:
        return REPEAT
    read = _gpx if path.suffix.lower() == ".gpx" else _nmea
    fixes = [fix for fix in read(path, at) if Point(*fix[1:]).is_real]
    if not fixes:
        raise BadInput("it holds no position with a time. Export the recorded track, with times.")
    with device.db.writing():
        fingerprint.save("track", holds_credentials=False)
        return None if add_track(device, fixes) else REPEAT


def _gpx(path: Path, _: datetime | None) -> Iterator[Fix]:
    import gpxpy
    from gpxpy.gpx import GPXException

    text = read_text(path)
    if not (opening := re.search(r"<gpx\b", text)):
        raise BadInput("it is not GPX. Export the track again.")
    text = text[opening.start() :]  # which also leaves out any entities that it declares
    if "</gpx>" in text:
        text = text[: text.rindex("</gpx>")] + "</gpx>"
    elif "</trkpt>" in text:  # the logger lost power
        text = text[: text.rindex("</trkpt>")] + "</trkpt></trkseg></trk></gpx>"
    try:
        gpx = gpxpy.parse(text)
    except (GPXException, ValueError):
        raise BadInput("its GPX is damaged. Export the track again.") from None
    # A waypoint's time may be when it was planned, so they count only where there is no track.
    for point in [each for each in gpx.walk(only_points=True) if each.time] or gpx.waypoints:
        if time := point.time:
            time = time.replace(tzinfo=time.tzinfo or UTC)
            yield Fix(time, point.latitude, point.longitude)


def _nmea(path: Path, at: datetime | None) -> Iterator[Fix]:
    """Only some sentences have a date. The rest take the one before, or else that of `at`."""
    import pynmea2  # type: ignore[import-untyped, unused-ignore]

    raw = path.read_bytes().replace(b"\0", b"")  # receivers mix binary messages in
    written = _SENTENCE.findall(raw.decode("ascii", errors="ignore"))
    checked = any("*" in each for each in written)  # then one with no checksum was cut off
    last, undated = at and at.astimezone(UTC), False
    for each in written:
        with suppress(ValueError, TypeError, AttributeError):  # a damaged sentence
            sentence = pynmea2.parse(each.strip(), check=checked)
            day = getattr(sentence, "datestamp", None)
            if isinstance(day, date):
                last, undated = datetime.combine(day, sentence.timestamp, UTC), False
            elif last:
                time = datetime.combine(last.date(), sentence.timestamp, UTC)
                last = time + timedelta(days=last - time > _HALF_A_DAY)  # past midnight
            else:
                undated = True
            if last and sentence.is_valid and sentence.lat_dir and sentence.lon_dir:
                yield Fix(last, sentence.latitude, sentence.longitude)
    if undated:
        raise BadInput("its sentences have no date. Give the time that it began with --at.")
