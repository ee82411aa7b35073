"""Questions about the wearer's own day, and about what recurs in it."""

import re

from lapel_edge.dialogue.turn import Turn
from lapel_shared import language
from lapel_shared.answer import Answer
from lapel_shared.language.intents import Match
from lapel_shared.language.when import Span, find_spans


def slots_are_times(turn: Turn, match: Match) -> bool:
    """Or else "what did I do with the keys" would be a recap."""
    spans = _spans(turn, match)
    return len(spans) <= 1 and not re.search(r"\w", _undated(match["when"] + match["then"], spans))


def names_a_time(turn: Turn, match: Match) -> bool:
    return bool(_spans(turn, match)) and slots_are_times(turn, match)


def recap(turn: Turn, match: Match) -> Answer | None:
    from lapel_edge.dialogue.handlers.day_replies import what_was_done

    span = next(iter(_spans(turn, match)), None)
    return what_was_done(turn.device, span, turn.now, language.of(match.text))


def recurrence(turn: Turn, match: Match) -> Answer | None:
    from lapel_edge.dialogue.handlers.day_replies import Recurrence

    spans, pattern = _spans(turn, match), match.grammar.pattern
    what = _undated(match["what"] + match["been"] + match["more"], spans)
    span, counting = next(iter(spans), None), match.intent == "how_often"
    asked = Recurrence(turn.device, span, turn.now, language.of(match.text), counting=counting)
    if pattern("here").fullmatch(what):
        return asked.here()
    if place := pattern("place").fullmatch(what):
        return asked.of(place["name"], place=True)
    return None if pattern("with_people").search(what) else asked.of(what, place=False)


def _spans(turn: Turn, match: Match) -> list[Span]:
    return find_spans(match.text, turn.now, prefer="past")


def _undated(words: str, spans: list[Span]) -> str:
    return " ".join((words.replace(spans[0].text, " ") if spans else words).casefold().split())
