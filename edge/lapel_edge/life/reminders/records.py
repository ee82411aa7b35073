"""Keeping, listing and completing reminders. Each goes when the memory that it came from does."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from typing import Any, Literal, NamedTuple

from lapel_edge.device import Device
from lapel_edge.life.reminders.requests import Request, read_request
from lapel_shared.errors import NotFound
from lapel_shared.language.stop_words import key_terms
from lapel_shared.memory import Memory
from lapel_shared.system.ids import derived_id

State = Literal["set", "away", "announced", "done"]
"""One by place is "away" once the wearer has been elsewhere, so that it waits for an arrival."""

_LONG_PAST = timedelta(days=1)


class Reminder(NamedTuple):
    id: str
    memory: str
    text: str
    due: datetime | None
    place: str
    state: State

    def as_dict(self) -> dict[str, Any]:
        told = {"due": self.due and self.due.isoformat(), "done": self.state == "done"}
        return {"id": self.id, "source": self.memory, "text": self.text, "place": self.place} | told


def note_request(device: Device, note: Memory) -> None:
    """Only the wearer's own words set one."""
    if note.provenance == "wearer" and (request := read_request(note.text, _local(device, note))):
        _add(device, note.id, request, "set")


def reword_request(device: Device, before: Memory, after: Memory) -> None:
    """Follow a corrected note or line. A reminder that is done with stays so."""
    db = device.db
    held = db.column("SELECT state FROM reminders WHERE memory = ?", after.id)
    was, now = (read_request(each.text, _local(device, each)) for each in (before, after))
    if was and not held:  # it is another device's
        return
    db.rows(
        "DELETE FROM reminders WHERE memory = ? AND (? OR state != 'done')", after.id, bool(was)
    )
    if now and after.provenance == "wearer":
        same_time = was and (was.due, was.place) == (now.due, now.place)
        _add(device, after.id, now, held[0] if same_time else "set")


def reword_action_items(device: Device, meeting: Memory) -> None:
    """Drop the open ones, which upkeep then takes from the corrected minutes."""
    for line in device.store.get_many(meeting.sources):
        if line.provenance != "wearer" or not read_request(line.text, _local(device, line)):
            device.db.rows("DELETE FROM reminders WHERE memory = ? AND state != 'done'", line.id)


def rewrite(device: Device, memory_id: str, reword: Callable[[str], str]) -> None:
    query = "SELECT id, text, place FROM reminders WHERE memory = ?"
    for key, *words in device.db.rows(query, memory_id):
        if (clean := list(map(reword, words))) != words:
            device.db.rows("UPDATE reminders SET text = ?, place = ? WHERE id = ?", *clean, key)
            device.db.erase_on_commit()


def take_action_items(device: Device) -> None:
    from lapel_edge.life.meetings.records import written_up
    from lapel_edge.life.meetings.writing import episode_of
    from lapel_shared.rules.meetings import action_items

    db = device.db
    # A better summary of the same meeting words the same items differently.
    taken = set(db.column("SELECT memory FROM reminders"))
    for meeting in written_up(device):
        episode = episode_of(device, meeting.thread)
        for item in action_items(episode) if episode else ():
            if item.source not in taken and device.store.get(item.source):
                text = f"{item.owner}: {item.text}" if item.owner else item.text
                stale = item.due and item.due < device.now() - _LONG_PAST
                with db.writing():
                    state: State = "announced" if stale else "set"
                    _add(device, item.source, Request(text, item.due), state)


def reminders(device: Device, *, done_too: bool = False) -> list[Reminder]:
    """Soonest first."""
    rows = device.db.rows(
        "SELECT id, memory, text, due, place, state FROM reminders "
        "WHERE ? OR state != 'done' ORDER BY due IS NULL, due, rowid",
        done_too,
    )
    return [
        Reminder(key, memory, text, due and datetime.fromtimestamp(due, device.zone), place, state)
        for key, memory, text, due, place, state in rows
    ]


def complete(device: Device, words: str) -> Reminder:
    """`words` are the start of its id, or some of its text."""
    words, wanted = words.strip().lower(), set(key_terms(words))
    found = [
        each
        for each in reminders(device)
        if (len(words) >= 4 and each.id.startswith(words))
        or (wanted and wanted <= set(key_terms(each.text)))
    ]
    if len(found) != 1:
        many = "Several open reminders match" if found else "No open reminder matches"
        raise NotFound(f"{many} '{words}'. Give an id from `lapel reminders`.")
    mark(device, found[0], "done")
    return found[0]


def fallen_due(device: Device, now: datetime, place: str) -> Iterator[Reminder]:
    """Those to announce, including any that fell due while the device was off."""
    here = set(key_terms(place))
    for reminder in reminders(device):
        if reminder.state == "announced":
            continue
        arrived = reminder.place and set(key_terms(reminder.place)) <= here
        if (reminder.due and reminder.due <= now) or (arrived and reminder.state == "away"):
            yield reminder
        elif reminder.place and not arrived and reminder.state == "set":
            mark(device, reminder, "away")


def mark(device: Device, reminder: Reminder, state: State) -> None:
    with device.db.writing():
        device.db.rows("UPDATE reminders SET state = ? WHERE id = ?", state, reminder.id)


def postpone(device: Device, memory_ids: list[str], shift: timedelta) -> None:
    query = "UPDATE reminders SET due = due + ? WHERE memory IN (SELECT value FROM json_each(?))"
    device.db.rows(query, shift.total_seconds(), memory_ids)


def add(device: Device, reminder: Reminder) -> bool:
    """Returns whether it was new."""
    key, memory_id, text, due, place, state = reminder
    query = "INSERT OR IGNORE INTO reminders VALUES (?, ?, ?, ?, ?, ?)"
    return device.db.changed(query, key, memory_id, text, due and due.timestamp(), place, state)


def _add(device: Device, memory_id: str, request: Request, state: State) -> None:
    key = derived_id("reminder", memory_id, request.text)
    add(device, Reminder(key, memory_id, request.text, request.due, request.place, state))


def _local(device: Device, note: Memory) -> datetime:
    """In the named zone where the offsets agree, so that "tomorrow" crosses a clock change."""
    local = note.time.astimezone(device.zone)
    return local if local.utcoffset() == note.time.utcoffset() else note.time
