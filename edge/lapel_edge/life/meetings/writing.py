"""Keeping each finished meeting's episode and transcript true to the lines that it has now."""

from datetime import UTC, datetime

from lapel_edge.device import Device
from lapel_edge.device.outbox import Role
from lapel_edge.life.meetings import records
from lapel_edge.life.meetings.records import Meeting
from lapel_shared.memory import Episodic, Memory, Tombstone
from lapel_shared.rules.meetings_write_up import draw_up
from lapel_shared.text.terms import words

_WORDS_ON_A_SLIDE = 3
_LAST_WORDS_SECONDS = 30  # a line's time is when it began
_WANTING = "({0} IS NULL OR ({0} != '' AND {0} NOT IN (SELECT id FROM memories)))"


def write_up(device: Device) -> None:
    """Looks only at meetings that lack a memory, or in whose time something new was stored."""
    db = device.db
    records.end_silent(device, device.now())
    if not db.value("SELECT 1 FROM meetings WHERE ended IS NOT NULL"):
        return
    with db.writing():
        newest, first, last = db.rows(
            "SELECT max(id), min(time), max(time) FROM passages WHERE id > ?",
            db.get_state("meetings_read_to", 0),
        )[0]
        for meeting in records.where(
            device,
            f"""ended IS NOT NULL AND ({_WANTING.format("episode")}
                OR {_WANTING.format("transcript")} OR (started - ?3 <= ?2 AND ended + ?3 >= ?1))""",
            first,
            last,
            _LAST_WORDS_SECONDS,
        ):
            _write(device, meeting)
        if newest:
            db.set_state("meetings_read_to", newest)


def episode_of(device: Device, thread: str) -> Memory | None:
    """The model's, if the cloud has bettered that of the rules."""
    for meeting in records.where(device, "thread = ?", thread):
        if episode := device.store.get(meeting.episode or ""):
            return device.store.get(episode.superseded_by or "") or episode
    return None


def _write(device: Device, meeting: Meeting) -> None:
    store, db = device.store, device.db
    if not (lines := records.lines_of(device, meeting.thread)):
        # One just ended may have its first words still on their way through the speech model.
        waited = device.now().timestamp() - (meeting.ended or 0) > records.SILENCE_SECONDS
        if waited or meeting.episode is not None:
            db.rows("DELETE FROM meetings WHERE thread = ?", meeting.thread)
            db.erase_on_commit()
        return
    sights = _slides(device, meeting)
    sources = tuple(each.id for each in (*lines, *sights))
    ids = [_unless_forgotten(device, each) for each in (meeting.episode, meeting.transcript)]
    title = "" if "" in ids else meeting.title  # it may be the very thing that was to go
    stale = [
        number
        for number, each in enumerate(ids)
        if each != "" and not ((old := store.get(each or "")) and old.sources == sources)
    ]
    # The last ids are the key, since a meeting can return to lines whose memories are buried.
    made = draw_up(title, lines, sights, f"{meeting.episode} {meeting.transcript}") if stale else ()
    for number in stale:
        if replaced := ids[number]:
            device.outbox.add(store.apply([Tombstone(id=replaced)]), "change")
        # The episode is the cloud's cue to better it. Neither leaves before the lines may.
        role: Role = "change" if number else "capture"
        device.outbox.add(store.apply([made[number]]), role, ambient=_is_held(device, sources))
        ids[number] = made[number].id
    if (title, *ids) != (meeting.title, meeting.episode, meeting.transcript):
        db.rows(
            "UPDATE meetings SET title = ?, episode = ?, transcript = ? WHERE thread = ?",
            title,
            *ids,
            meeting.thread,
        )
        db.erase_on_commit()


def _unless_forgotten(device: Device, memory_id: str | None) -> str | None:
    """A tombstone has a type when the wearer chose that memory, and none if it fell with a line."""
    stone = device.store.tombstone(memory_id or "")
    return "" if stone and stone.type else memory_id


def _is_held(device: Device, sources: tuple[str, ...]) -> bool:
    query = (
        "SELECT 1 FROM outbox WHERE ambient_since AND memory IN (SELECT value FROM json_each(?))"
    )
    return bool(device.db.value(query, list(sources)))


def _slides(device: Device, meeting: Meeting) -> list[Memory]:
    end = (meeting.ended or 0) + (1 if meeting.live else _LAST_WORDS_SECONDS)
    window = (datetime.fromtimestamp(meeting.started, UTC), datetime.fromtimestamp(end, UTC))
    return [
        each
        for each in device.store.memories(["episodic"], between=window)
        if isinstance(each.body, Episodic)
        and each.body.event_type == "sight"
        and len(words(each.body.details)) >= _WORDS_ON_A_SLIDE
    ]
