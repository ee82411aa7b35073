"""Asking the way or where one is, and naming the present place or making it private."""

from lapel_edge.dialogue.handlers import recording
from lapel_edge.dialogue.turn import Turn
from lapel_edge.life.places import known
from lapel_edge.life.places.naming import name_given
from lapel_shared.answer import Answer
from lapel_shared.language.intents import Match


def where_am_i(turn: Turn, match: Match) -> Answer | None:
    if not (name := known.current_place(turn.device, turn.now)):
        return None
    return Answer(match.language.say("you_are_at", name), known.named_by(turn.device, name))


def way_to(turn: Turn, match: Match) -> Answer | None:
    from lapel_edge.life.places import directions

    wanted = match["wanted"] or match["home"]
    if parked := match.grammar.pattern("parked").fullmatch(wanted):
        wanted = parked["thing"] or "car"
    return directions.way_to(turn.device, wanted, turn.now)


def gives_a_name(_: Turn, match: Match) -> str:
    return name_given(match.text)


def name_place(turn: Turn, match: Match) -> Answer:
    from lapel_edge.intake.notes import remember

    note = remember(turn.device, match.text, turn.now)
    if not (name := name_given(note.text)):  # it held a secret
        return Answer(match.language.say("remembered"), (note,))
    if known.position_at(turn.device.db, turn.now.timestamp()):
        return Answer(match.language.say("place_named", name), (note,))
    return Answer(match.language.say("named_unplaced", name), (note,))


def make_private(turn: Turn, match: Match) -> Answer:
    from lapel_edge.life.places.editing import set_private
    from lapel_edge.life.places.known import place_for

    device, now = turn.device, turn.now
    if not (here := known.position_at(device.db, now.timestamp(), known.INDOORS)):
        return recording.because(match, "unplaced", recording.hold(device, match.grammar))
    with device.db.writing():
        set_private(device, place_for(device.db, here), True, now)
    return Answer(match.language.say("place_is_private"), ())
