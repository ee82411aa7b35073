"""The way back to something that the wearer left, or to a place with a name."""

import re
from datetime import datetime, timedelta

from lapel_edge.device import Device
from lapel_edge.life.places import known, track
from lapel_edge.life.places.geometry import Point
from lapel_shared.answer import Answer
from lapel_shared.language.stop_words import STOP_WORDS
from lapel_shared.memory import Episodic, Memory
from lapel_shared.system.clock import spell_time
from lapel_shared.text.display import count
from lapel_shared.text.passages import sentences, shorten
from lapel_shared.text.terms import fold, stem, terms, words

_COMPASS = (
    "north",
    "north-east",
    "east",
    "south-east",
    "south",
    "south-west",
    "west",
    "north-west",
)
_WHERE = r"(?:here|in|on|at|by|behind|outside|near|next|opposite|under|beside|up|to)\b"
_LEFT = re.compile(
    r"\b(?:parked|left|leaving|locked(?: up)?|chained|pitched|moored|put) "
    rf"(?P<left>(?:(?!{_WHERE})\w+ )*?\w+)(?= {_WHERE}|[,.!]|$)"
    rf"|^(?P<lying>(?:\w+ ){{0,3}}?\w+)(?: is|'s| are) (?:parked\b|locked\b|{_WHERE})"
)
_PARKING = re.compile(r"\b(?:i|we)(?:'ve|'m|'re| have| am| are| just)* park(?:ed|ing)\b|^parked\b")
_NOT_DONE = re.compile(r"\b(?:not|never|will|should|must|if|tomorrow)\b|n't\b|\?")
_OTHER_VEHICLE = re.compile(r"\b(?:bike|bicycle|scooter|motorbike|motorcycle|pram|stroller)\b")
_ARRIVED_METRES = 15
_STALE_SECONDS = 120
_NOTES_READ = 200


def way_to(device: Device, wanted: str, now: datetime) -> Answer | None:
    if not (sought := _key(wanted)):
        return None
    here = track.before(device.db, now.timestamp())
    named = [place for place in known.places(device.db) if sought <= _key(place.name)]
    exact = [place for place in named if sought == _key(place.name)]
    if not exact and (note := _latest_leaving(device, sought, now)):
        noted = f"On {spell_time(note.time)} you noted: “{shorten(note.text, 160)}”"
        if not (point := _position_of(device, note)):
            return Answer(f"I have no position for it. {noted}", (note,))
        return Answer(f"{_way(here, point, now)} {noted} {point.link}", (note,))
    if not named:
        return None
    place = min(exact or named, key=lambda each: here.point.metres_to(each.point) if here else 0)
    way = _way(here, place.point, now, place.name[0].upper() + place.name[1:])
    return Answer(f"{way} {place.point.link}", known.named_by(device, place.name))


def _key(name: str) -> set[str]:
    return {stem(word) for word in words(name) if word not in STOP_WORDS}


def _latest_leaving(device: Device, thing: set[str], now: datetime) -> Memory | None:
    notes = device.store.select(type="episodic", provenance="wearer", maker="capture")
    likely = notes.at_most(time=now.timestamp()).holding_any(max(thing, key=len)[:3], "park")
    ids = likely.newest_first().ids(_NOTES_READ)
    for note in device.store.get_many(ids):
        if any(_leaves(fold(each).replace("’", "'"), thing) for each in sentences(note.text)):
            return note
    return None


def _leaves(sentence: str, thing: set[str]) -> bool:
    if _NOT_DONE.search(sentence):
        return False
    if thing <= {"car", "van", "truck"} and _PARKING.search(sentence):
        return not _OTHER_VEHICLE.search(sentence)
    # The thing itself, and not "the umbrella in the car" or "the car keys".
    for said in _LEFT.finditer(sentence):
        named = words(said["left"] or said["lying"])
        if thing <= set(terms(" ".join(named))) and stem(named[-1]) in thing:
            return True
    return False


def _position_of(device: Device, note: Memory) -> Point | None:
    happened = isinstance(note.body, Episodic) and note.body.occurred_at
    if happened and abs(note.time - happened) > timedelta(hours=1):
        return None  # "yesterday" is too vague to look up
    time = (happened or note.time).timestamp()
    last = track.before(device.db, time)
    underground = last.point if last and time - last.end <= 3 * known.FRESH else None
    return known.position_at(device.db, time, 3 * known.FRESH) or underground


def _way(here: track.Spot | None, there: Point, now: datetime, subject: str = "It") -> str:
    if not here:
        return "I don't know where you are now."
    metres, age = here.point.metres_to(there), now.timestamp() - here.end
    origin = f"where you were {_spell_age(age)} ago, my last position"
    origin = origin if age > _STALE_SECONDS else "here"
    if metres < _ARRIVED_METRES:
        return f"{subject} is within {_ARRIVED_METRES} metres of {origin}."
    direction = _COMPASS[round(here.point.bearing_to(there) / 45) % 8]
    tens = round(metres / 10)
    distance = f"{tens}0 metres" if tens < 100 else f"{metres / 1000:.1f} kilometres"
    return f"{subject} is about {distance} {direction} of {origin}."


def _spell_age(seconds: float) -> str:
    for unit, length in (("day", 86400), ("hour", 3600)):
        if seconds >= 2 * length:
            return count(round(seconds / length), unit)
    return count(round(seconds / 60), "minute")
