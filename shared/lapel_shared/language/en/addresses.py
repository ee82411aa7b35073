"""Addresses in Latin letters: a numbered street, and the town and postcode that follow it."""

import re
from collections.abc import Iterator
from itertools import takewhile

from lapel_shared.language.en.secrets import FUNCTION_WORDS
from lapel_shared.language.en.words import NUMBERS

_NAME = r"(?:[A-ZÀ-Þ][\w'.-]{0,24}|\d{1,3}(?:st|nd|rd|th|ST|ND|RD|TH))"
_HOUSE = r"\d{1,5}[A-Za-z]?(?:[-/]\d{1,4}[A-Za-z]?|-[A-Z]\b){0,2}"
_ROADS = (
    "street|st|road|rd|avenue|ave|boulevard|blvd|lane|ln|drive|dr|way|court|ct|place|pl|square|sq"
    "|terrace|crescent|close|gardens|grove|row|mews|parade|highway|hwy|parkway|pkwy|circle|quay"
    "|wharf|plaza|walk|loop|hill|broadway|alley|trail|yard"
)
_UNIT = (
    r"(?i:(?:flat|apt|apartment|suite|ste|unit|floor|fl|level|room|lot|block|building)\b\.? ?#?"
    r"(?:\d[\w-]{0,5}|[a-z]\d{0,3}\b)|#\d[\d-]{0,5}|\d\d?(?:st|nd|rd|th|/) ?(?:floor|fl?)\b)"
)
_STREET = re.compile(
    rf"(?<![\w$£€.:/-])(?:{_UNIT}(?:, ?|\s)){{0,2}}(?:"
    rf"{_HOUSE},? ?(?P<name>(?:{_NAME} ){{1,4}})(?=[A-Z])(?i:{_ROADS})\b(?: [NS]?[EW]?\b(?<! ))?"
    rf"|{_HOUSE} ?(?:[A-Z][a-z]{{2,15}}){{1,3}} ?(?:Street|Road|Avenue|Lane|St|Rd|Ave)\b"
    rf"|(?i:no[.: ]{{0,2}})?{_HOUSE}(?: ?[,&] ?{_HOUSE}){{0,2}}(?: bis)?[,.]? ?(?:(?i:rue|jalan|jln"
    r"|lorong|lrg|persiaran|chemin|quai|allée|impasse)\b\.?"
    r"|(?:avenue|boulevard|place)(?= d[eu]s? | [A-Z])"
    rf"|(?:Avenue|Boulevard|Place)(?= d[eu]s? ))(?: (?:de|du|des|la|le|d'\w+"
    rf"|[A-Z]{{0,3}}\d{{1,3}}(?:/\w{{1,4}})?|{_NAME})(?!\w)){{1,5}}"
    r"|(?:[A-ZÄÖÜ][\w-]{1,30}(?:straße|strasse|str\.|weg|platz|allee|gasse|damm|ufer|straat|laan"
    rf"|gracht|plein|gatan|vägen|gade|vej|katu)"
    rf"|{_NAME} (?:Straße|Strasse|Str\.|Allee|Platz)) ?{_HOUSE}\b"
    r"|(?:Calle|Avenida|Avda\.|Av\.|Carrer|Paseo|Rua|Via|Viale|Piazza|Corso|ul\.)"
    rf"(?: (?:d[aeio]s?|del|della|la|{_NAME})){{1,4}},? {_HOUSE}\b"
    rf"|{_HOUSE} {_NAME}(?: {_NAME}){{0,2}}(?=(?:,\s|\n)(?:{_NAME},? ){{1,3}}[A-Z]{{2}} \d{{5}}\b)"
    r"|(?i:p\.? ?o\.? box|postfach) \d{1,6})"
)
_SAID_HINT = re.compile("address|liv|moved|send|ship")
_SAID_STREET = re.compile(
    r"(?i)\b(?:address(?: is|'s|:)|liv(?:es?|ing) at|moved to|(?:send|ship|deliver)(?: \w+)? to)\s"
    rf"((?:{_UNIT},? )?(?:{_HOUSE}|(?:[a-z]+ty|[a-z]+teen|one|two|three|four|five|six|seven|eight"
    rf"|nine|ten|eleven|twelve)\b) (?:[a-z']+ ){{1,4}}?(?:{_ROADS}))\b"
)
_LABELLED = re.compile(
    r"(?:\b(?i:address|addr|adresse|anschrift|dirección|indirizzo)(?: ?:| is)\s?|\b[Ll]ives? at )"
    rf"((?:{_HOUSE},? {_NAME}(?: {_NAME}){{0,3}})"
    rf"|{_NAME}(?: {_NAME}){{0,3}},? {_HOUSE}\b(?![.:]\d))"
)
_POSTCODE = (
    r"(?:[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d|\d{4} ?[A-Z]{2}\b"
    r"|(?:[A-Z]{1,2}-?)?\d{4,6}(?:-\d{3,4})?)(?![\w/:]|[ .-]\d)"
)
_PLACE_WORD = (
    r"(?!(?i:tel|fax|phone|mobile|e-?mail|gst|www)\b)"
    r"[A-ZÀ-Þ](?:[^\W\d]|['-]){1,24}\b(?![@:]|\.\w)"
)
_PLACE = rf"{_PLACE_WORD}(?: (?:(?:am|upon|de|on) )?{_PLACE_WORD}){{0,3}}"
_BREAK = r"(?:\.?, ?\n?|\.? ?\n| [|·•] | )"
_THEN_UNIT = re.compile(rf"(?:{_BREAK}|\. ){_UNIT}")
_THEN_POSTCODE = re.compile(
    rf"(?:{_BREAK}{_PLACE}(?: \d\d?(?=,))?){{0,3}}?"
    rf"(?:{_BREAK}|,?(?<=[A-Z]{{2}}))(?P<code>{_POSTCODE})"
)
_THEN_TOWN = re.compile(rf" ?{_PLACE}")
_THEN_PLACES = re.compile(rf"(?:, ?{_PLACE}){{1,2}}")
_NUMBER_WORD = rf"(?:{'|'.join(NUMBERS)}|hundred)"
_LIKE_ROADS = f"{_ROADS}|end|green|rise|view|vale|mount|park|croft|heights"
_ANY_ROAD = re.compile(rf"(?i) (?:{_LIKE_ROADS})\b")
_LIVED_AT = re.compile(
    rf"(?i)\b(?:liv(?:e[sd]?|ing) at|(?:address|home)(?: is|'s|:)) ({_HOUSE})((?: [a-z']+){{1,4}})"
)
_POSSIBLE = re.compile(
    rf"(?i)(?<![\w$£€.:/-])(?:{_UNIT},? )?"
    rf"(?:{_HOUSE}|{_NUMBER_WORD}(?:[ -]{_NUMBER_WORD}){{0,3}}),? "
    rf"(?P<name>(?:(?:[a-z']+|\d+(?:st|nd|rd|th)) ){{1,3}}?)(?:{_LIKE_ROADS})\b"
    rf"(?: (?:{_ROADS})\b)?(?:,? {_UNIT})?"
    r"(?:,?(?: [a-z]+,?){0,2} (?:[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}|\d{5})\b)?"
)
_DIGIT = re.compile(r"\d")
_COUNTED = re.compile(r"(?i)\b(?:minutes?|mins?|hours?|days?|miles?|km|[ap]m|[gt]b|hard|test)\b")


def find(text: str) -> Iterator[tuple[int, int]]:
    said = _SAID_STREET.finditer(text) if _SAID_HINT.search(text.lower()) else ()
    spans = [match.span(1) for match in said if _names_a_street(match[1])]
    if _DIGIT.search(text):
        streets = (m.span() for m in _STREET.finditer(text) if _names_a_street(m["name"] or ""))
        spans = [*streets, *spans, *(match.span(1) for match in _LABELLED.finditer(text))]
    for start, end in spans:
        yield start, _with_town(text, end)


def possible(text: str) -> Iterator[tuple[int, int]]:
    """With no capitals and no label, "two mile walk" has the shape of an address too."""
    at = 0 if _ANY_ROAD.search(text) else len(text)
    while match := _POSSIBLE.search(text, at):
        named = FUNCTION_WORDS.isdisjoint(match["name"].lower().split())
        if sound := named and _names_a_street(match["name"]):
            yield match.span()
        at = match.end() if sound else match.start("name")
    for match in _LIVED_AT.finditer(text):
        if name := list(takewhile(lambda word: word not in FUNCTION_WORDS, match[2].split())):
            yield match.start(1), match.end(1) + 1 + len(" ".join(name))


def _names_a_street(name: str) -> bool:
    return not _COUNTED.search(name) and FUNCTION_WORDS.isdisjoint(name.lower().split()[-2:])


def _with_town(text: str, end: int) -> int:
    while unit := _THEN_UNIT.match(text, end):
        end = unit.end()
    if postcode := _THEN_POSTCODE.match(text, end):
        end = postcode.end()
        after_state = re.search(r"\b[A-Z]{2,3} ?$", text[: postcode.start("code")][-5:])
        if (
            postcode["code"][0].isdigit()
            and not after_state
            and (town := _THEN_TOWN.match(text, end))
        ):
            end = town.end()
    places = _THEN_PLACES.match(text, end)
    if places and FUNCTION_WORDS.isdisjoint(places[0].lower().replace(",", " ").split()):
        end = places.end()
    return end
