"""Three generated weeks of notes and places, with routines planted among noise."""

import random
import tempfile
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from lapel_edge.device import Device
from lapel_edge.life.day.routine_upkeep import keep_routines
from lapel_shared.memory import WEARER, Episodic, Memory, Procedural
from lapel_shared.system.progress import Progress

_ZONE = "America/Los_Angeles"
_MONDAY = datetime(2025, 3, 3, tzinfo=ZoneInfo(_ZONE))  # The clocks change on the seventh day.
_DEEDS = (
    "Made coffee|Walked the dog|Watered the plants|Fed the cat|Read the news|Practised piano|"
    "Washed the dishes|Called my sister|Checked the post|Did some stretches|Packed my bag|"
    "Took out the bins|Wrote in my journal|Folded the laundry|Ate an apple|Charged the bike|"
    "Swept the floor|Paid a bill|Cooked rice|Played chess|Ironed a shirt|Cleaned my glasses"
)
_PLACES = "Gym|Library|Bakery|Harbour|Market|Station|Park|Studio|Pharmacy|Pool"
# The days of the week, the hour, and how many steps.
_PLANS = (((0, 1, 2, 3, 4), 7, 4), ((1, 3), 18, 3), ((5,), 11, 3), (tuple(range(7)), 23.5, 2))
_NOISE_A_DAY = 12


def bench_routines(progress: Progress, seeds: Sequence[int] = range(20)) -> list[dict[str, Any]]:
    planted = found = invented = in_noise = 0
    with progress("Routines", len(seeds)) as advance:
        for seed in seeds:
            routines, sources = three_weeks(seed)
            mined = _mined(sources)
            planted += len(routines)
            found += sum(routine in mined for routine in routines)
            invented += len(mined) - len(set(mined) & set(routines))
            in_noise += len(_mined(three_weeks(seed, plant=False)[1]))
            advance(1)
    return [
        {"measure": "Routines found, every step in order", "count": found, "of": planted},
        {"measure": "Routines invented or mistold", "count": invented},
        {"measure": "Routines invented from noise alone", "count": in_noise},
    ]


def three_weeks(seed: int, *, plant: bool = True) -> tuple[list[tuple[str, ...]], list[Memory]]:
    """Routines start up to 20 minutes off, and frequent ones miss a day and a step now and then.

    The noise is drawn from the same deeds and places, at any waking hour.
    """
    chance = random.Random(seed)
    every = [*_DEEDS.split("|"), *(f"At {place}" for place in _PLACES.split("|"))]
    unused = chance.sample(every, len(every))
    routines, sources = [], list[Memory]()
    for weekdays, hour, length in _PLANS if plant else ():
        routines.append(steps := tuple(unused.pop() for _ in range(length)))
        days = [day for day in range(21) if day % 7 in weekdays]
        for day in chance.sample(days, len(days) - len(days) // 6):
            time = _MONDAY + timedelta(days=day, hours=hour, minutes=chance.uniform(-20, 20))
            for step in steps:
                if len(days) < 10 or chance.random() > 0.05:
                    sources += _captured(step, time, chance)
                time += timedelta(minutes=chance.uniform(6, 25))
    for day in range(21):
        for step in chance.choices(every, k=_NOISE_A_DAY):
            time = _MONDAY + timedelta(days=day, hours=chance.uniform(7, 23))
            sources += _captured(step, time, chance)
    return routines, sources


def _captured(step: str, time: datetime, chance: random.Random) -> Iterator[Memory]:
    if step.startswith("At "):
        sight = Episodic(event_type="sight", summary="", place=step.removeprefix("At "))
        for minute in range(3):
            yield Memory(body=sight, time=time + timedelta(minutes=minute), provenance="seen")
    else:
        said = chance.choice((step, f"I {step.lower()}.", f"Just {step.lower()}"))
        note = Episodic(event_type="note", summary=said, actor=WEARER)
        yield Memory(body=note, time=time, provenance="wearer")


def _mined(sources: Sequence[Memory]) -> list[tuple[str, ...]]:
    def plain(step: str) -> str:
        bare = step.removeprefix("I ").removeprefix("Just ")
        return bare[0].upper() + bare[1:]

    with tempfile.TemporaryDirectory() as folder, Device(Path(folder)) as device:
        device.zone = ZoneInfo(_ZONE)
        device.store.apply(sources)
        keep_routines(device)
        bodies = [memory.body for memory in device.store.memories(["procedural"])]
    return [tuple(map(plain, body.steps)) for body in bodies if isinstance(body, Procedural)]
