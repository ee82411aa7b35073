"""A meeting's minutes, and how they are written into its episode and read back from it.

The episode's details are plain text under four headings. Each entry ends with the number of the
source that it rests on, which is also that line's number in the transcript.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from lapel_shared.memory import Episodic, Memory, Resource, derive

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


def draw_up(
    title: str, lines: Sequence[Memory], sights: Sequence[Memory], key: str
) -> tuple[Memory, Memory]:
    """A meeting's episode and its transcript, by the rules."""
    from lapel_shared.rules.meetings_minutes import take_minutes, topics

    sources = [*lines, *sights]
    start, end = min(line.time for line in lines), max(line.time for line in lines)
    speakers = tuple(dict.fromkeys(line.speaker for line in lines if line.speaker))
    name = f"Meeting: {title}" if title else "Meeting"
    about = ", ".join(topics(lines))
    summary = name + (f", with {', '.join(speakers[:8])}" if speakers else "")
    summary += f". Topics: {about}." if about else "."
    episode = Episodic(
        event_type=MEETING,
        summary=summary,
        details=written(take_minutes(lines, sights), [each.id for each in sources], end),
        participants=speakers,
        occurred_at=start,
        place=next((e.body.place for e in sources if isinstance(e.body, Episodic)), ""),
    )
    transcript = Resource(
        title=f"Transcript of {title or 'a meeting'}, {start:%Y-%m-%d %H:%M}",
        summary=summary,
        resource_type=TRANSCRIPT,
        content="\n".join(_transcribed(n, each) for n, each in enumerate(sources, 1)),
    )
    # A hit on the whole meeting names its file, and leaves the lines to name themselves.
    files = {ref.rpartition("#")[0] for line in lines for ref in line.refs} - {""}
    first, second = (
        derive(body, sources, maker="rules", key=key, time=end).model_copy(
            update={"refs": tuple(files) if len(files) == 1 else ()}
        )
        for body in (episode, transcript)
    )
    return first, second


def words_in(source: Memory) -> str:
    """What was said or shown, on one line."""
    seen = isinstance(source.body, Episodic) and source.body.details
    return " / ".join(" ".join(row.split()) for row in (seen or source.text).splitlines() if row)


def _transcribed(number: int, source: Memory) -> str:
    who = "Seen" if source.provenance == "seen" else " ".join(source.speaker.split())
    return f"[{number}] {source.time:%H:%M:%S} {f'{who}: ' if who else ''}{words_in(source)}"


def _due(text: str | None, episode: Memory) -> datetime | None:
    try:
        return datetime.fromisoformat(text).replace(tzinfo=episode.time.tzinfo) if text else None
    except ValueError:
        return None


def _unbracketed(text: str) -> str:
    return " ".join(text.replace(" (", ", ").replace("(", "").replace(")", "").split())
