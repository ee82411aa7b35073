"""A meeting's minutes, and how they are written into its episode and read back from it.

The episode's details are plain text under four headings. Each entry ends with the number of the
source that it rests on, which is also that line's number in the transcript.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from lapel_shared.memory import Episodic, Memory, Resource

MEETING = "meeting"
TRANSCRIPT = "transcript"
THREAD_PREFIX = "meeting-"  # tells any replica that a line will be summed up with the rest

_HEADINGS = ("Key points:", "Decisions:", "Action items:", "Seen:")
_ENTRY = re.compile(
    r"- (?:\((?P<who>[^()]*)\) )?(?P<text>.*?)"
    r"(?: \(due (?P<due>\d{4}-\d\d-\d\d \d\d:\d\d)\))? \[(?P<number>\d+)\]"
)


class ActionItem(NamedTuple):
    text: str
    owner: str = ""  # a name from the meeting, and empty if unknown: never assumed to be the wearer
    due: datetime | None = None
    source: str = ""  # the id of its line


class Point(NamedTuple):
    text: str
    speaker: str = ""
    source: str = ""


class Minutes(NamedTuple):
    points: Sequence[Point] = ()
    decisions: Sequence[Point] = ()
    actions: Sequence[ActionItem] = ()
    seen: Sequence[Point] = ()  # slides and whiteboards


def is_meeting(memory: Memory) -> bool:
    return isinstance(memory.body, Episodic) and memory.body.event_type == MEETING


def is_transcript(memory: Memory) -> bool:
    body = memory.body
    return isinstance(body, Resource) and body.resource_type == TRANSCRIPT and bool(memory.sources)


def action_items(episode: Memory) -> list[ActionItem]:
    return list(minutes_of(episode).actions)


def minutes_of(episode: Memory) -> Minutes:
    sections: dict[str, list[ActionItem]] = {heading: [] for heading in _HEADINGS}
    details = episode.text if is_meeting(episode) else ""
    section: list[ActionItem] = []
    for row in details.split("\n"):
        section = sections.get(row, section)
        if entry := _ENTRY.fullmatch(row):
            source = "".join(episode.sources[int(entry["number"]) - 1 :][:1])
            due = _due(entry["due"], episode)
            section.append(ActionItem(entry["text"], entry["who"] or "", due, source))
    points, decisions, _, seen = (
        [Point(each.text, each.owner, each.source) for each in entries]
        for entries in sections.values()
    )
    return Minutes(points, decisions, sections["Action items:"], seen)


def written(minutes: Minutes, sources: Sequence[str], time: datetime) -> str:
    """The details of an episode that has these sources and this time."""
    numbers = {source: number for number, source in enumerate(sources, 1)}

    def rows(entries: Sequence[Point | ActionItem]) -> Iterator[str]:
        for entry in entries:
            name, due = (entry.speaker, None) if isinstance(entry, Point) else entry[1:3]
            who = f"({_unbracketed(name)}) " if name else ""
            by = f" (due {due.astimezone(time.tzinfo):%Y-%m-%d %H:%M})" if due else ""
            # Brackets are kept for the name and the date, so that no speech can pass for either.
            yield f"- {who}{_unbracketed(entry.text)}{by} [{numbers[entry.source]}]"

    sections: Sequence[Sequence[Point | ActionItem]] = minutes
    return "\n".join(
        row
        for heading, entries in zip(_HEADINGS, sections, strict=True)
        for row in ([heading, *rows(entries)] if entries else ())
    )


def words_in(source: Memory) -> str:
    """What was said or shown, on one line."""
    seen = isinstance(source.body, Episodic) and source.body.details
    return " / ".join(" ".join(row.split()) for row in (seen or source.text).splitlines() if row)


def _due(text: str | None, episode: Memory) -> datetime | None:
    try:
        return datetime.fromisoformat(text).replace(tzinfo=episode.time.tzinfo) if text else None
    except ValueError:
        return None


def _unbracketed(text: str) -> str:
    return " ".join(text.replace(" (", ", ").replace("(", "").replace(")", "").split())
