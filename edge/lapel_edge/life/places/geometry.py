"""Points on the globe."""

import re
from math import asin, atan2, cos, degrees, radians, remainder, sin, sqrt
from typing import NamedTuple

_EARTH_METRES = 6_371_000
_LINK = re.compile(r"\s*\bgeo:[-+]?[\d.]+,[-+]?[\d.]+\S*", re.IGNORECASE)


class Point(NamedTuple):
    latitude: float
    longitude: float

    @property
    def is_real(self) -> bool:
        """A receiver with no fix often writes zeros."""
        return abs(self.latitude) <= 90 and abs(self.longitude) <= 180 and any(self)

    @property
    def link(self) -> str:
        return f"geo:{self.latitude:.5f},{self.longitude:.5f}"

    def metres_to(self, other: "Point") -> float:
        here, there, east = self._angles(other)
        haversine = sin((there - here) / 2) ** 2 + cos(here) * cos(there) * sin(east / 2) ** 2
        return 2 * _EARTH_METRES * asin(min(sqrt(haversine), 1))

    def bearing_to(self, other: "Point") -> float:
        """Degrees clockwise from north."""
        here, there, east = self._angles(other)
        north = cos(here) * sin(there) - sin(here) * cos(there) * cos(east)
        return degrees(atan2(sin(east) * cos(there), north)) % 360

    def towards(self, other: "Point", share: float) -> "Point":
        """For points close together, which may lie either side of the 180th meridian."""
        east = remainder(other.longitude - self.longitude, 360)
        latitude = self.latitude + share * (other.latitude - self.latitude)
        return Point(latitude, remainder(self.longitude + share * east, 360))

    def _angles(self, other: "Point") -> tuple[float, float, float]:
        east = other.longitude - self.longitude
        return radians(self.latitude), radians(other.latitude), radians(east)


def without_links(text: str) -> str:
    """The text as it may be spoken, or leave the device."""
    return _LINK.sub("", text)
