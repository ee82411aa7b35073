"""Postal addresses: a numbered street, and as much of the town and postcode as follows it."""

import re
from collections.abc import Iterator

from lapel_shared.detect.context import FUNCTION_WORDS, HAN, before, describe_nearby
from lapel_shared.detect.finding import Finding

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
_CHINESE = re.compile(
    rf"(?:[{HAN}]{{2,3}}[省市]){{0,2}}(?:[{HAN}]{{2,4}}[区县镇])?[{HAN}]{{1,6}}(?:路|街|大道|巷|胡同)"
    rf" ?(?:\d{{1,5}}弄)?(?:\d{{1,5}}|[一二三四五六七八九十百]{{1,5}}) ?号(?!线)院?"
    rf"(?:[{HAN}]{{0,8}}(?:大厦|中心|广场|小区|花园|园))?"
    rf"(?: ?[A-Z\d]{{1,5}}(?:号楼|单元|[栋幢座楼层室])){{0,4}}"
    rf"|(?<=[是在:])[{HAN}]{{2,20}}(?:[A-Z\d]{{1,5}}(?:号楼|单元|[栋幢座])){{1,3}}\d{{1,5}}[楼层室]?"
)
_CHINESE_LEAD = re.compile(r"^.*(?:地址[是为]?|[是在到去于]|住)")
_NOUNS = re.compile(r"(?i)address|地址|住址")
_DIGIT = re.compile(r"\d")
_COUNTED = re.compile(r"(?i)\b(?:minutes?|mins?|hours?|days?|miles?|km|[ap]m|[gt]b|hard|test)\b")


def find(text: str) -> Iterator[Finding]:
    said = _SAID_STREET.finditer(text) if _SAID_HINT.search(text.lower()) else ()
    spans = [match.span(1) for match in said if _names_a_street(match[1])]
    if _DIGIT.search(text):
        streets = (m.span() for m in _STREET.finditer(text) if _names_a_street(m["name"] or ""))
        spans = [*streets, *spans, *(match.span(1) for match in _LABELLED.finditer(text))]
    for start, end in spans:
        yield _finding(text, start, _with_town(text, end))
    if re.search("[号栋幢座]|单元", text):
        for match in _CHINESE.finditer(text):
            lead = _CHINESE_LEAD.match(match[0][:12])
            start = match.start() + (lead.end() if lead else 0)
            # A district longer than the pattern expects still belongs to the address.
            rest = re.search(rf"[{HAN}]*$", before(text, start, 12))
            if not lead and rest:
                start -= len(_CHINESE_LEAD.sub("", rest[0]))
            yield _finding(text, start, match.end())


def _names_a_street(name: str) -> bool:
    return not _COUNTED.search(name) and FUNCTION_WORDS.isdisjoint(name.lower().split()[-2:])


def _with_town(text: str, end: int) -> int:
    while unit := _THEN_UNIT.match(text, end):
        end = unit.end()
    if postcode := _THEN_POSTCODE.match(text, end):
        end = postcode.end()
        after_state = re.search(r"\b[A-Z]{2,3} ?$", before(text, postcode.start("code"), 5))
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


def _finding(text: str, start: int, end: int) -> Finding:
    label, owner = describe_nearby(text, start, _NOUNS, "address")
    value = re.sub(r",? ?\n", ", ", text[start:end])
    return Finding(start, end, "address", value, "medium", label, owner)
