"""Keeps one procedural memory for each routine, in step with its evidence."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta

from lapel_edge.device import Device
from lapel_edge.journal import writes
from lapel_edge.life.day import records
from lapel_edge.life.day.events import events_between
from lapel_edge.life.day.patterns import Habit, routines_in, usual_minute
from lapel_edge.life.day.steps import DAY_STARTS, steps_of
from lapel_shared.memory import Memory, Procedural, Tombstone, derive

_LOOK_BACK = timedelta(weeks=5)
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_PARTS = ((12, "morning"), (17, "afternoon"), (28, "evening"))


def revise(device: Device, own: set[str], stale: dict[str, float]) -> set[str]:
    """Takes and returns the ids of this device's routines.

    One whose evidence has changed may have been given up long ago, so `stale` says when to look.
    """
    latest = device.store.select(type="episodic", maker="capture").greatest("time")
    for end in sorted({*stale.values(), latest} - {None}):
        open_to_change = own if end == latest else {id_ for id_ in stale if stale[id_] == end}
        kept = {_keep(device, routine, open_to_change) for routine in _found(device, end)}
        _retire(device, device.store.get_many(open_to_change - kept), end)
        own = own | kept
    return own


def _found(device: Device, until: float) -> Iterator[Memory]:
    end = datetime.fromtimestamp(until + 1, device.zone)
    events = [  # a routine grows in place, so one private day would strand it in the cloud
        replace(event, sources=sources)
        for event in events_between(device, end - _LOOK_BACK, end)
        if (sources := [each for each in event.sources if not each.private])
    ]
    for habits in routines_in(steps_of(events, device.zone)):
        named = [habit for habit in habits if _label(habit)]
        told = named if len(named) > 1 else habits
        days = sorted({day for habit in told for day in habit})
        steps = tuple(_label(h) or f"A familiar scene at about {_clock(h)}" for h in told)
        body = Procedural(entry_type="routine", goal=_goal(told[0], days), steps=steps)
        evidence = [step.source for habit in told for step in habit.values()]
        # A tombstone is for ever, so a routine made again from the same evidence needs a new id.
        drafts = (
            derive(body, evidence, maker="rules", key=f"routine {n}") for n in itertools.count()
        )
        yield next(draft for draft in drafts if not device.store.tombstone(draft.id))


def _label(habit: Habit) -> str:
    """Its commonest wording. A scene that no model has described has none."""
    wordings = Counter(step.label for step in habit.values() if step.label)
    return max(wordings, key=wordings.__getitem__, default="")


def _clock(habit: Habit) -> str:
    hour, minute = divmod(5 * round(usual_minute(habit) / 5) + DAY_STARTS.seconds // 60, 60)
    return f"{hour % 24:02}:{minute:02}"


def _goal(first: Habit, days: Sequence[date]) -> str:
    hour = (usual_minute(first) + DAY_STARTS.seconds / 60) / 60
    part = next(name for before, name in _PARTS if hour < before)
    weekdays = sorted({day.weekday() for day in days})
    if len(weekdays) <= 3 and len(days) >= 2 * len(weekdays):
        which = ", ".join(_WEEKDAYS[day] for day in weekdays)
    else:
        which = "Weekday" if weekdays[-1] < 5 and len(days) > 5 else ""
    name = f"{which} {part}" if which else part.capitalize()
    return f"{name} routine, from about {_clock(first)}"


def _keep(device: Device, routine: Memory, own: set[str]) -> str:
    """Store it, or update the one that it continues. Returns its id, if it is this device's."""
    store, db = device.store, device.db
    with db.writing():
        if _was_forgotten(device, routine):
            return ""
        earlier = next((m for m in store.memories(["procedural"]) if _continues(routine, m)), None)
        if not earlier:
            writes.change(device, [routine])
            return routine.id
        if earlier.id not in own:
            return ""
        if len(store.get_many(routine.sources)) < len(routine.sources):
            return earlier.id  # a source was forgotten during the search
        grown = {n: getattr(routine, n) for n in ("body", "time", "provenance", "sources", "refs")}
        if earlier.maker == "rules" and any(getattr(earlier, n) != v for n, v in grown.items()):
            writes.change(device, [earlier.edited(**grown)])
        return earlier.id


def _was_forgotten(device: Device, routine: Memory) -> bool:
    """The bar passes to each new day's evidence, or it would lapse as the old days fall behind."""
    db, sources = device.db, list(routine.sources)
    if not device.store.is_barred(routine) and not records.any_unwanted(db, sources):
        return False
    records.mark_unwanted(db, sources)
    return True


def _continues(routine: Memory, earlier: Memory) -> bool:
    new, old = routine.body, earlier.body
    if not (isinstance(new, Procedural) and isinstance(old, Procedural)):
        return False
    if old.entry_type != "routine":
        return False
    if len(set(routine.sources) & set(earlier.sources)) > 1:
        return True
    # Taken up again after a long break.
    return new.steps == old.steps and new.goal.split()[:2] == old.goal.split()[:2]


def _retire(device: Device, unconfirmed: Sequence[Memory], latest: float) -> None:
    """Drop those that their own days no longer bear out. One merely given up stays, as history."""
    since = latest + 1 - _LOOK_BACK.total_seconds()
    for routine in unconfirmed:
        evidence = device.store.get_many(routine.sources)
        if routine.maker == "rules" and all(each.time.timestamp() >= since for each in evidence):
            writes.change(device, [Tombstone(id=routine.id)])
