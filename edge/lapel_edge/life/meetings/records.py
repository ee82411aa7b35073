"""Which threads are meetings, and which is going on: in the store, to outlast a restart."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from lapel_edge.device import Device
from lapel_shared.errors import LapelError
from lapel_shared.language.stop_words import key_terms
from lapel_shared.memory import Memory
from lapel_shared.rules.meetings import THREAD_PREFIX
from lapel_shared.system.ids import new_id
from lapel_shared.text.passages import shorten
from lapel_shared.text.terms import terms

SILENCE_SECONDS = 15 * 60  # after which a meeting ends by itself
_SLACK_SECONDS = 5  # an utterance's start is only estimated
_LONGEST_TITLE = 100


class Meeting(NamedTuple):
    thread: str
    title: str
    started: float
    ended: float | None
    live: bool
    episode: str | None  # None until written up, and "" once the wearer has forgotten it
    transcript: str | None


def where(device: Device, condition: str, *values: object) -> list[Meeting]:
    query = f"SELECT {', '.join(Meeting._fields)} FROM meetings WHERE {condition} ORDER BY started"
    return list(map(Meeting._make, device.db.rows(query, *values)))


def new_thread() -> str:
    return THREAD_PREFIX + new_id()


def current(device: Device, now: datetime) -> Meeting | None:
    """The meeting that is being listened to."""
    for meeting in where(device, "ended IS NULL"):
        if now.timestamp() - _last_heard(device, meeting) < SILENCE_SECONDS:
            return meeting
    return None


def during(device: Device, time: datetime) -> Meeting | None:
    """The live meeting in which something was said, which may have ended before it was heard."""
    at = time.timestamp()
    found = where(device, "live AND started <= ? AND ended >= ?", at + _SLACK_SECONDS, at)
    meeting = current(device, time)
    if meeting and meeting.started <= at + (0 if found else _SLACK_SECONDS):
        return meeting
    return found[-1] if found else None


def start(device: Device, title: str, now: datetime) -> None:
    with device.db.writing():
        end_silent(device, now)
        if current(device, now):
            raise LapelError("A meeting is already going on. End it with lapel meeting stop.")
        device.db.rows(
            "INSERT INTO meetings (thread, title, started, live) VALUES (?, ?, ?, 1)",
            new_thread(),
            _guarded(device, title),
            now.timestamp(),
        )


def end(device: Device, meeting: Meeting, at: float) -> None:
    with device.db.writing():
        device.db.rows("UPDATE meetings SET ended = ? WHERE thread = ?", at, meeting.thread)


def end_silent(device: Device, now: datetime) -> None:
    for meeting in where(device, "ended IS NULL"):
        if now.timestamp() - (last := _last_heard(device, meeting)) >= SILENCE_SECONDS:
            end(device, meeting, last + _SLACK_SECONDS)


def enter(device: Device, thread: str, title: str) -> None:
    """Take an imported conversation for a meeting, or note that it has grown."""
    with device.db.writing():
        device.db.rows(
            """INSERT INTO meetings (thread, title, started, ended, live)
               SELECT thread, ?, min(time), max(time), 0 FROM passages WHERE thread = ?
               GROUP BY thread
               ON CONFLICT DO UPDATE SET started = excluded.started, ended = excluded.ended""",
            _guarded(device, title),
            thread,
        )


def forget_titles(device: Device, gone: Sequence[Memory]) -> None:
    """A title goes too if it has a word that, of all the lines, only those forgotten had."""
    for meeting in where(
        device, "thread IN (SELECT value FROM json_each(?))", [each.thread for each in gone]
    ):
        lost = _terms_of(gone) - _terms_of(lines_of(device, meeting.thread))
        if lost.intersection(key_terms(meeting.title)):
            device.db.rows("UPDATE meetings SET title = '' WHERE thread = ?", meeting.thread)


def lines_of(device: Device, thread: str) -> list[Memory]:
    query = "SELECT memory FROM passages WHERE thread = ? ORDER BY position"
    return device.store.get_many(device.db.column(query, thread))


def _terms_of(memories: Sequence[Memory]) -> set[str]:
    return {t for each in memories if each.thread for t in terms(f"{each.speaker} {each.text}")}


def _last_heard(device: Device, meeting: Meeting) -> float:
    query = "SELECT time FROM passages WHERE thread = ? ORDER BY position DESC LIMIT 1"
    return float(max(meeting.started, device.db.value(query, meeting.thread) or 0))


def _guarded(device: Device, title: str) -> str:
    return shorten(device.guard.screen_question(title), _LONGEST_TITLE)
