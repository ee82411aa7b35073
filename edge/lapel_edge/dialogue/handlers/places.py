"""Asking the way or where one is, and naming the present place or making it private."""

import re
from datetime import datetime

from lapel_edge.device import Device
from lapel_edge.life.places import known
from lapel_edge.life.places.naming import name_given
from lapel_shared.answer import Answer

_WAY = re.compile(
    r"\b(?:how (?:(?:do|can|should) (?:i|we)|to) (?:get|go|walk|find (?:my|our|the) way)"
    r"(?: back)?(?: to| (?=home))|(?:take|guide|lead|get) me (?:back )?(?:to|(?=home))"
    r"|(?:directions|navigate|the way|which way)(?: back)? (?:to|(?=home))|which way is"
    r"|how far (?:away )?(?:is it (?:back )?to|am i from|is))"
    r" ?(?P<wanted>.+?)(?: from here| away| now| again|,? please)*\W*$",
    re.IGNORECASE,
)
_PARKED = re.compile(r"where (?:i|we) (?:parked|left)(?: (?P<thing>.+))?", re.IGNORECASE)
_WHERE_AM_I = re.compile(r"\W*where (?:am i|are we)(?: right)?(?: now)?\W*", re.IGNORECASE)
_PRIVATE = re.compile(
    r"\W*(?:this place is|(?:mark|make) this place(?: as)?) private[.!]?", re.IGNORECASE
)


def answer(device: Device, question: str, now: datetime) -> Answer | None:
    if _WHERE_AM_I.fullmatch(question) and (name := known.current_place(device, now)):
        return Answer(f"At {name}, as far as I can tell.", known.named_by(device, name))
    if not (asked := _WAY.search(question)):
        return None
    from lapel_edge.life.places.directions import way_to

    parked = _PARKED.fullmatch(asked["wanted"])
    return way_to(device, (parked["thing"] or "car") if parked else asked["wanted"], now)


def obey(device: Device, text: str, now: datetime) -> Answer | None:
    if _PRIVATE.fullmatch(text):
        return _make_private(device, now)
    if not name_given(text):
        return None
    from lapel_edge.intake.notes import remember

    note = remember(device, text, now)
    if not (name := name_given(note.text)):  # it held a secret
        return Answer("Remembered.", (note,))
    if known.position_at(device.db, now.timestamp()):
        return Answer(f"I will know this place as {name}.", (note,))
    return Answer(f"Remembered, but I have no position to know {name} by.", (note,))


def _make_private(device: Device, now: datetime) -> Answer:
    from lapel_edge.life.places.editing import set_private
    from lapel_edge.life.places.known import place_for

    if not (here := known.position_at(device.db, now.timestamp(), known.INDOORS)):
        return Answer("I have no position, so I am still recording. Pause me instead.", ())
    with device.db.writing():
        set_private(device, place_for(device.db, here), True, now)
    return Answer("Recording is paused whenever you are here.", ())
