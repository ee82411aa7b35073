"""Coordinates and map links in text."""

import re

from lapel_shared import language

_DEGREES = r"""\d{1,3}(?:\.\d+|(?=°))\s?°?(?:\s?[\d.]+['′’](?:\s?[\d.]+["″”])?)?\s?"""
_DECIMAL = r"[-+−]?\d{1,3}\.\d{4,}°?"
_MAPS = (
    r"maps\.[\w.]+|(?:google\.[a-z.]+|goo\.gl|bing\.com)/maps|openstreetmap\.org|osm\.org"
    r"|waze\.com|amap\.com|map\.baidu\.com|w3w\.co"
)
# Two fractions would lie in the open sea, and are far likelier to be measurements.
_FRACTIONS = r"[-+−]?0\.\d+[,;/&\s]+[-+−]?0\."
_LONGITUDE = language.either("search.LONGITUDE")
POSITION = re.compile(
    r"\bgeo:[-+]?[\d.]+,\S*\w"
    rf"|(?:https?://)?\b(?:\w{{1,9}}\.)?(?:{_MAPS})[/?]\S*"
    rf"|(?<![a-z\d.]){_DEGREES}[NS][,;\s]*{_DEGREES}[EW]\b"
    rf"|(?<![a-z\d.])(?!{_FRACTIONS}){_DECIMAL}"
    # A quotation can end between the two numbers.
    rf"(?:[,，;/&\s]+(?:(?:{_LONGITUDE})[:=：\s]*)?{_DECIMAL}|[,\s\d.-]{{0,12}}…)",
    re.IGNORECASE,
)


def without_positions(text: str) -> str:
    return POSITION.sub("[position]", text)
