"""Starting and ending a meeting, by voice, by button or by command."""

import re
from datetime import datetime

from lapel_edge.device import Device
from lapel_edge.life.meetings import records
from lapel_edge.life.meetings.writing import episode_of, write_up
from lapel_edge.life.pause import is_paused
from lapel_shared.answer import Answer
from lapel_shared.rules.meetings import minutes_of
from lapel_shared.text.display import count

_POLITE = r"\W*(?:(?:hey |ok |okay )?lapel\W+)?(?:(?:please|can you|could you|let['’]s|请)\W*)*"
_MEETING = r"(?: recording)?(?: (?:a new|a|the|this|our|my))? meeting(?: recording)?"
_START = re.compile(
    rf"{_POLITE}(?:(?:start|begin|record){_MEETING}(?: now)?"
    r"(?:(?:,? (?:about|on|called|titled|for)|:|(?= with )) (?P<title>.+?))?|开始(?:会议|开会))"
    r"(?:,? please)?\W*",
    re.IGNORECASE,
)
_STOP = re.compile(
    rf"{_POLITE}(?:(?:end|stop|finish|close){_MEETING}(?: now)?|(?:the )?meeting(?: is|['’]s)? over"
    r"|结束会议|散会)(?:,? please)?\W*",
    re.IGNORECASE,
)


def answer(device: Device, question: str, now: datetime) -> Answer | None:
    """Questions about meetings need only synced memories, so the shared answerer has them."""
    return None


def obey(device: Device, text: str, now: datetime) -> Answer | None:
    if order := _START.fullmatch(text):
        if records.current(device, now):
            return Answer("A meeting is already going on.", ())
        return start(device, order["title"] or "", now)
    if _STOP.fullmatch(text):
        return stop(device, now) or Answer("No meeting is going on.", ())
    return None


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
