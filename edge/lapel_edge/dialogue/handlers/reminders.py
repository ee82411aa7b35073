"""Setting, listing and completing reminders in plain words."""

from lapel_edge.dialogue.turn import Turn
from lapel_edge.life.reminders import records
from lapel_edge.life.reminders.requests import read_request
from lapel_shared.answer import Answer
from lapel_shared.errors import NotFound
from lapel_shared.language import DEFAULT, Language
from lapel_shared.language.intents import Match, Utterance
from lapel_shared.language.when import find_spans

_MOST_SPOKEN = 6


def tell(turn: Turn, match: Match) -> Answer | None:
    device, found = turn.device, records.reminders(turn.device)
    for span in find_spans(match.text, turn.now, prefer="future")[:1]:
        found = [each for each in found if each.due and span.start <= each.due < span.end]
    if not found:
        return None
    first = [describe(each, match.language) for each in found[:_MOST_SPOKEN]]
    told = match.language.say("reminders", first, len(found) - len(first))
    return Answer(told, tuple(device.store.get_many(each.memory for each in found)))


def is_request(turn: Turn, match: Match) -> bool:
    return bool(read_request(match.text, turn.now))


def set_reminder(turn: Turn, match: Match) -> Answer:
    from lapel_edge.intake.notes import remember

    note, language = remember(turn.device, match.text, turn.now), match.language
    made = [each for each in records.reminders(turn.device) if each.memory == note.id]
    told = " ".join(language.say("reminder_set", describe(each, language)) for each in made)
    repeats = Utterance(match.text).has("repeats")
    return Answer(told + language.say("rings_once") * repeats, (note,))


def complete(turn: Turn, match: Match) -> Answer | None:
    try:
        done = records.complete(turn.device, match["task"])
    except NotFound:  # "Done with the dishes"
        return None
    return Answer(match.language.say("reminder_done", done.text), ())


def describe(reminder: records.Reminder, language: Language = DEFAULT) -> str:
    return language.say("reminder", reminder.text, reminder.due, reminder.place)
