"""Setting, listing and completing reminders in plain words."""

from lapel_edge.dialogue.turn import Turn
from lapel_edge.life.reminders import records
from lapel_edge.life.reminders.requests import read_request
from lapel_shared.answer import Answer
from lapel_shared.errors import NotFound
from lapel_shared.language.intents import Match, Utterance
from lapel_shared.language.when import find_spans
from lapel_shared.system.clock import spell_time

_MOST_SPOKEN = 6


def tell(turn: Turn, match: Match) -> Answer | None:
    device, found = turn.device, records.reminders(turn.device)
    for span in find_spans(match.text, turn.now, prefer="future")[:1]:
        found = [each for each in found if each.due and span.start <= each.due < span.end]
    if not found:
        return None
    told = "; ".join(map(describe, found[:_MOST_SPOKEN]))
    more = f"; and {len(found) - _MOST_SPOKEN} more" if len(found) > _MOST_SPOKEN else ""
    return Answer(f"{told}{more}.", tuple(device.store.get_many(each.memory for each in found)))


def is_request(turn: Turn, match: Match) -> bool:
    return bool(read_request(match.text, turn.now))


def set_reminder(turn: Turn, match: Match) -> Answer:
    from lapel_edge.intake.notes import remember

    note = remember(turn.device, match.text, turn.now)
    made = [each for each in records.reminders(turn.device) if each.memory == note.id]
    told = " ".join(f"Reminder set: {describe(each)}." for each in made)
    repeats = Utterance(match.text).has("repeats")
    return Answer(told + " It rings once: reminders do not repeat." * repeats, (note,))


def complete(turn: Turn, match: Match) -> Answer | None:
    try:
        return Answer(f"Done: {records.complete(turn.device, match['task']).text}.", ())
    except NotFound:  # "Done with the dishes"
        return None


def describe(reminder: records.Reminder) -> str:
    if reminder.due:
        return f"{reminder.text}, on {spell_time(reminder.due)}"
    return f"{reminder.text}, on arriving at {reminder.place}" if reminder.place else reminder.text
