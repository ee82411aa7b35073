"""Finds the sequences of steps that repeat from day to day.

A habit is a step that keeps to one time of day more closely than chance would have it. Habits that
follow one another on most of their days make a routine.
"""

import itertools
import math
import statistics
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date

from lapel_edge.day.steps import Step

Habit = dict[date, Step]

FEWEST_DAYS = 3
_LEEWAY = 120  # minutes between a habit's earliest and latest times
_LONGEST_PAUSE = 90  # minutes from one step to the next
_WAKING = 16 * 60
_BY_CHANCE = 0.05
_MOST_DAYS = 0.6


def routines_in(steps: Iterable[Step]) -> list[list[Habit]]:
    """Each routine's habits, in order."""
    by_key: dict[str, list[Step]] = defaultdict(list)
    for step in steps:
        by_key[step.key].append(step)
    habits = [habit for alike in by_key.values() for habit in _habits(alike)]
    groups = [{index} for index in range(len(habits))]
    for one, other in itertools.permutations(range(len(habits)), 2):
        if _follows(habits[one], habits[other]):
            joined = groups[one] | groups[other]
            for index in joined:
                groups[index] = joined
    return [
        _in_order([habits[index] for index in sorted(group)])
        for first, group in enumerate(groups)
        if len(group) > 1 and first == min(group)
    ]


def usual_minute(habit: Habit) -> float:
    return statistics.median(step.minute for step in habit.values())


def _habits(steps: list[Step]) -> Iterator[Habit]:
    """One step can be several habits, as coffee is at seven and at three."""
    left = sorted(steps, key=lambda step: step.minute)
    while len(left) >= FEWEST_DAYS:
        windows = ([s for s in left if 0 <= s.minute - first.minute <= _LEEWAY] for first in left)
        window = max(windows, key=lambda w: (len({s.day for s in w}), w[0].minute - w[-1].minute))
        habit = {step.day: step for step in reversed(window)}
        earliest, latest = window[0].minute, window[-1].minute
        if len(habit) < FEWEST_DAYS:
            return
        if _chance(len(habit), len(left), latest - earliest) > _BY_CHANCE:
            return
        yield habit
        left = [step for step in left if not earliest <= step.minute <= latest]


def _chance(together: int, of: int, minutes: float) -> float:
    """A bound on how often so many of these times would fall so close, were they random."""
    share = max(minutes, 10) / _WAKING
    return of * sum(
        math.exp(
            math.log(math.comb(of - 1, k)) + k * math.log(share) + (of - 1 - k) * math.log1p(-share)
        )
        for k in range(together - 1, of)
    )


def _follows(first: Habit, second: Habit) -> bool:
    days = sum(
        0 <= second[day].minute - step.minute <= _LONGEST_PAUSE
        and second[day].source.id != step.source.id
        for day, step in first.items()
        if day in second
    )
    return days >= max(FEWEST_DAYS, _MOST_DAYS * max(len(first), len(second)))


def _in_order(habits: list[Habit]) -> list[Habit]:
    """By the order within each day, which holds even when the whole routine runs late."""

    def preceded(habit: Habit) -> int:
        return sum(
            sum(habit[day].minute - other[day].minute for day in habit.keys() & other.keys()) > 0
            for other in habits
        )

    return sorted(habits, key=preceded)
