"""Finding coordinates in the text of any file. Other pairs of decimals are left alone."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from lapel_shared import language

Axis = Literal["latitude", "longitude"]
Span = tuple[int, int]

_LAT, _LON = language.either("files.LATITUDE"), language.either("files.LONGITUDE")
_CUES = language.Patterns("files")
_NEARBY = 60  # characters

_WORTH_A_LOOK = re.compile(r"\d|\w[/?]\S|olyline")  # most lines of talk end here
_DECIMAL = r"[-+−]?\d{1,3}\.\d+"
_MINUTES = r"""(?:\s?\d\d?(?:[.,]\d+)?\s?['′’](?:\s?\d\d?(?:[.,]\d+)?\s?(?:["″”]|\\"|''))?)"""
_MARKED = rf"[-−]?\d{{1,3}}(?:[.,]\d+)?\s?(?:[°º˚]|deg\b){_MINUTES}?"
_ANGLE = rf"(?:{_MARKED}|\d{{1,3}}[ :]\d\d?(?:[ :]\d\d?)?(?:\.\d+)?|\d{{1,3}}[.,]\d{{2,}})"
_NUMBER = rf"(?:[NSEW] ?)?(?:{_MARKED}|[-+−]?\d{{1,10}}(?:[.,]\d+)?)(?: ?[NSEW]\b)?"
_MAPS = (
    r"maps\.[\w.]+|(?:google\.[a-z.]+|goo\.gl|bing\.com|yandex\.\w+)/maps|openstreetmap\.org"
    r"|osm\.org|waze\.com|amap\.com|map\.baidu\.com|w3w\.co|what3words\.com|plus\.codes|mapy\.\w+"
)
_REST_OF_LINK = r"""[^\s<>"|)\]]*[^\s<>"|)\].,;]"""
_UNMISTAKABLE = [
    re.compile(each)
    for each in (
        rf"(?i)\b(?P<it>geo:[-+]?[\d.]+,{_REST_OF_LINK})",
        rf"(?i)(?<![\w.])(?P<it>(?:https?://)?(?:\w{{1,9}}\.)?(?:{_MAPS})[/?]{_REST_OF_LINK})",
        rf"(?<![\w.])(?P<it>{_ANGLE}\s?[NS][,;/|\s]{{0,4}}{_ANGLE}\s?[EW])\b",
        rf"(?<![\w.])(?P<it>[NS]\s?{_ANGLE}[,;/|\s]{{1,4}}[EW]\s?{_ANGLE})",
        rf"(?<![\w.])(?P<it>[-−]?\d\d?°{_MINUTES}[,;\s]{{1,3}}[-−]?\d{{1,3}}°{_MINUTES})",
        # GeoJSON, KML, WKT, an encoded route and a receiver's sentence.
        r'"(?:coordinates|bbox)":\s*(?P<it>\[[\s\[]*-?\d+\.\d[-\d.e,\s\[\]]*\])',
        r"<(?:\w+:)?(?:coordinates|coord|point|pos|posList)>\s*(?P<it>-?\d[-\d.,\s]*\d)",
        rf"\b(?P<it>(?:MULTI)?(?:POINT|LINESTRING|POLYGON) ?Z? ?\(+{_DECIMAL} [-\d.,\s()]*\))",
        r'(?i)polyline": "(?P<it>[^"\s]{8,})',
        r"(?P<it>\$G[A-Z](?:RMC|GGA|GLL),\S+)",
    )
]
_NAME = rf"(?:(?P<latitude>{_LAT})|(?P<longitude>{_LON}))(?:_?e[67]|[_ ]?\(?deg\w*\)?|_dd| ?\(°\))?"
# The end of a name, as in "start_lat", "startLat" or a link's "mlat".
_KEY = rf"(?:(?<![A-Za-z])|(?<=[a-z])(?=L)|(?<=GPS)|(?<=[?&]m))(?i:{_NAME})"
_KEYED = re.compile(rf"""{_KEY}["'*]{{0,2}}\s?[:=>：|]?[\s*]{{0,4}}["']?(?P<it>{_NUMBER})(?!\d)""")
_ANY_LATITUDE = re.compile(_LAT, re.IGNORECASE)
_HEADING = re.compile(rf"{_KEY}\W*$")
_PAIR = re.compile(
    rf"(?<![\w.$€£])(?P<it>(?P<a>{_DECIMAL})°?(?P<gap>\s?[,，;/]\s{{0,24}}|%2C| )"
    rf"(?P<b>{_DECIMAL})°?)(?!\w|\.\d| ?%(?!2))"
)
_MORE_BEFORE, _MORE_AFTER = re.compile(r"\d\.\d+[,;\s]+$"), re.compile(r"[,;\s]+-?\d+\.\d{3}")


class Position(NamedTuple):
    spans: tuple[Span, ...]  # two, where latitude and longitude stand apart
    value: str


def find_positions(text: str) -> list[Position]:
    """In order, and none overlapping another."""
    if not _WORTH_A_LOOK.search(text):
        return []
    whole = [each.span("it") for pattern in _UNMISTAKABLE for each in pattern.finditer(text)]
    halves = [*_keyed(text), *_in_columns(text)]
    found: list[tuple[Span, Axis | None]] = [(span, None) for span in (*whole, *_pairs(text))]
    positions: list[Position] = []
    done, waiting = 0, None
    for span, axis in sorted([*found, *halves], key=lambda each: (each[0][0], -each[0][1])):
        if span[0] < done:
            continue
        done, value = span[1], " ".join(text[slice(*span)].split())
        if axis and waiting and waiting != axis:
            (first,), other = positions.pop()
            both = (other, value) if axis == "longitude" else (value, other)
            positions.append(Position((first, span), ", ".join(both)))
            waiting = None
        else:
            positions.append(Position((span,), value))
            waiting = axis
    return positions


def axis_of(name: str) -> Axis | None:
    """What a column or a key of this name holds."""
    return _axis(match) if len(name) <= _NEARBY and (match := _HEADING.search(name)) else None


def _axis(match: re.Match[str]) -> Axis:
    return "latitude" if match["latitude"] else "longitude"


def _keyed(text: str) -> list[tuple[Span, Axis]]:
    """Both must be there, and as more than a count: "long 12" is no position."""
    found = [each for each in _KEYED.finditer(text) if re.search(r"[.,°]|\d{6}", each["it"])]
    has_both = len(set(map(_axis, found))) == 2
    return [(each.span("it"), _axis(each)) for each in found] if has_both else []


def _in_columns(text: str) -> Iterator[tuple[Span, Axis | None]]:
    axes: list[Axis | None] = []
    paired: set[int] = set()
    delimiter = ""
    for line in re.finditer(r".+", text):
        if not re.search(r"\d[.,]\d", line[0]) and (header := _header(line[0])):
            delimiter, names = header
            axes = [axis_of(name) for name in names]
            axes = axes if {"latitude", "longitude"} <= set(axes) else [None] * len(names)
            paired = {n for n, name in enumerate(names) if _names_a_place(name)}
        elif delimiter and delimiter in line[0]:
            cells = _cells(line[0], delimiter)
            for number, (start, cell) in enumerate(cells):
                span = (line.start() + start, line.start() + start + len(cell))
                if len(cells) != len(axes):  # a cell is missing, so any may be the one
                    if any(axes) and re.fullmatch(r"[-+−]?\d{1,3}[.,]\d{3,}|-?\d{8,10}", cell):
                        yield span, None
                elif axes[number] and re.match(r"[^[\d]*\d", cell):  # in any form but a stand-in
                    yield span, axes[number]
                elif number in paired and _PAIR.fullmatch(cell.strip("()[]")):
                    yield span, None
        else:
            delimiter = ""


def _header(line: str) -> tuple[str, list[str]] | None:
    if not (
        _ANY_LATITUDE.search(line) or _CUES.COORDINATES.search(line) or _CUES.WHERE.search(line)
    ):
        return None
    for delimiter in filter(line.__contains__, "|\t;,"):
        names = [cell for _, cell in _cells(line, delimiter)]
        if {"latitude", "longitude"} <= set(map(axis_of, names)) or any(map(_names_a_place, names)):
            return delimiter, names
    return None


def _names_a_place(name: str) -> bool:
    return len(name.split()) <= 2 and bool(_CUES.COORDINATES.match(name) or _CUES.WHERE.match(name))


def _cells(line: str, delimiter: str) -> list[tuple[int, str]]:
    """Each with where it starts."""
    cells, start = [], 0
    for cell in line.split(delimiter):
        cells.append((start + len(cell) - len(cell.lstrip()), cell.strip()))
        start += len(cell) + 1
    return cells


def _pairs(text: str) -> Iterator[Span]:
    """The fewer the decimals, the more the words before them must say that they are a place."""
    for pair in _PAIR.finditer(text):
        sizes = sorted(abs(float(pair[each].replace("−", "-"))) for each in "ab")
        decimals = min(len(pair[each].partition(".")[2]) for each in "ab")
        before = text[max(pair.start() - _NEARBY, 0) : pair.start()].replace("_", " ")
        before = re.split(r"[.!?。]\s|\n\n", before)[-1]
        if sizes[0] > 90 or not 0 < sizes[1] <= 180:
            continue
        if _CUES.COORDINATES.search(before):
            is_position = decimals >= 2
        elif _MORE_BEFORE.search(before) or _MORE_AFTER.match(text, pair.end()):
            is_position = False
        elif _CUES.WHERE.search(before):
            is_position = decimals >= 3 and sizes[1] >= 1
        else:  # two small numbers would lie in the Gulf of Guinea
            is_plain = pair["gap"] != " " and not _CUES.MEASURES.search(before)
            is_position = is_plain and decimals >= 4 and sizes[1] >= 10
        if is_position:
            yield pair.span("it")
