"""Starting and ending a meeting, by voice, by button or by command."""

from datetime import datetime

from lapel_edge.device import Device
from lapel_edge.dialogue.turn import Turn
from lapel_edge.life.meetings import records
from lapel_edge.life.meetings.writing import episode_of, write_up
from lapel_edge.life.pause import is_paused
from lapel_shared.answer import Answer
from lapel_shared.language.intents import Match
from lapel_shared.rules.meetings import minutes_of
from lapel_shared.text.display import count


def start_as_told(turn: Turn, match: Match) -> Answer:
    if records.current(turn.device, turn.now):
        return Answer("A meeting is already going on.", ())
    return start(turn.device, match["title"] or match["company"], turn.now)


def end_as_told(turn: Turn, _: Match) -> Answer:
    return stop(turn.device, turn.now) or Answer("No meeting is going on.", ())


def toggle(device: Device, now: datetime) -> Answer:
    return stop(device, now) or start(device, "", now)


def start(device: Device, title: str, now: datetime) -> Answer:
    records.start(device, title, now)
    paused = " Recording is paused, so resume it to be heard." if is_paused(device, now) else ""
    return Answer(f"Meeting started.{paused}", ())


def stop(device: Device, now: datetime) -> Answer | None:
    """None if there was no meeting to end."""
    if not (meeting := records.current(device, now)):
        return None
    records.end(device, meeting, now.timestamp())
    write_up(device)
    if not (episode := episode_of(device, meeting.thread)):
        return Answer("Meeting ended. Nothing has been taken down so far.", ())
    minutes = minutes_of(episode)
    decisions = count(len(minutes.decisions), "decision")
    actions = count(len(minutes.actions), "action item")
    return Answer(f"Meeting ended, with {decisions} and {actions}.", (episode,))
