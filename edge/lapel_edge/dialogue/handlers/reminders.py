"""Setting, listing and completing reminders in plain words."""

import re
from datetime import datetime

from lapel_edge.device import Device
from lapel_edge.life.reminders import records
from lapel_edge.life.reminders.requests import read_request
from lapel_shared.answer import Answer
from lapel_shared.errors import NotFound
from lapel_shared.language.when import find_spans
from lapel_shared.system.clock import spell_time

_LIST = re.compile(
    r"\b(?:my|any|what|which|list) reminders\b"
    r"|^\W*what do I (?:need|have) to do(?: \w+)?\W*$|什么提醒|哪些提醒",
    re.IGNORECASE,
)
_DONE = re.compile(
    r"^\W*(?:(?:mark|tick off|complete|cancel)(?: (?:the|my))?(?: reminder)?(?: to| about)? "
    r"(?P<a>.+?)"
    r"(?: reminder)?(?: as)?(?: done)?|done:? (?:with )?(?P<b>.+?))\W*$",
    re.IGNORECASE,
)
_SAYS_SO = re.compile(r"\b(?:done|reminder|tick off)\b[^?]*$", re.IGNORECASE)
_REPEATS = re.compile(r"\b(?:every|each|daily|weekly)\b|每", re.IGNORECASE)
_MOST_SPOKEN = 6


def answer(device: Device, question: str, now: datetime) -> Answer | None:
    if not _LIST.search(question):
        return None
    found = records.reminders(device)
    for span in find_spans(question, now, prefer="future")[:1]:
        found = [each for each in found if each.due and span.start <= each.due < span.end]
    if not found:
        return None
    told = "; ".join(map(describe, found[:_MOST_SPOKEN]))
    more = f"; and {len(found) - _MOST_SPOKEN} more" if len(found) > _MOST_SPOKEN else ""
    return Answer(f"{told}{more}.", tuple(device.store.get_many(each.memory for each in found)))


def obey(device: Device, text: str, now: datetime) -> Answer | None:
    if read_request(text, now):
        from lapel_edge.intake.notes import remember

        note = remember(device, text, now)
        made = [each for each in records.reminders(device) if each.memory == note.id]
        told = " ".join(f"Reminder set: {describe(each)}." for each in made)
        once = " It rings once: reminders do not repeat." * bool(_REPEATS.search(text))
        return Answer(told + once, (note,))
    if _SAYS_SO.search(text) and (order := _DONE.match(text)):
        try:
            done = records.complete(device, order["a"] or order["b"])
        except NotFound:  # "Mark is my dentist"
            return None
        return Answer(f"Done: {done.text}.", ())
    return None


def describe(reminder: records.Reminder) -> str:
    if reminder.due:
        return f"{reminder.text}, on {spell_time(reminder.due)}"
    return f"{reminder.text}, on arriving at {reminder.place}" if reminder.place else reminder.text
