"""Finds the sequences of steps that repeat from day to day.

A link is one step following another at about one time of day: on most of the days when either
happens then, and too often for chance. Links that share their steps make a routine.
"""

import itertools
import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from lapel_edge.day.steps import Step

Habit = dict[date, Step]
"""One step of a routine, on each day that it was taken."""

Link = list[tuple[Step, Step]]

_FEWEST_DAYS = 3
_LEEWAY = 120  # minutes between a link's earliest and latest times
_LONGEST_PAUSE = 90  # minutes from one step to the next
_FINEST = 10  # minutes: closer timing than this is no better evidence
_WAKING = 16 * 60
_BY_CHANCE = 0.01  # links to be expected, among all those tried, from steps taken at random
_MOST_DAYS = 0.6


def routines_in(steps: Iterable[Step]) -> list[list[Habit]]:
    """Each routine's habits, in order."""
    ordered = sorted(steps, key=lambda step: (step.day, step.minute))
    days = len({step.day for step in ordered})
    by_key: dict[str, list[Step]] = defaultdict(list)
    for step in ordered:
        by_key[step.key].append(step)
    recurring = {key: alike for key, alike in by_key.items() if len(alike) >= _FEWEST_DAYS}
    links = [
        link
        for pairs in _successions([step for step in ordered if step.key in recurring])
        for link in _by_time_of_day(pairs)
        if _is_usual(link, recurring) and _log_chance(link, recurring, days) < math.log(_BY_CHANCE)
    ]
    return [_habits(group) for group in _joined(links)]


def usual_minute(habit: Habit) -> float:
    return statistics.median(step.minute for step in habit.values())


def _successions(ordered: Sequence[Step]) -> Iterable[Link]:
    """For each two kinds of step, every time that one soon followed the other."""
    found: dict[tuple[str, str], Link] = defaultdict(list)
    for _, of_day in itertools.groupby(ordered, lambda step: step.day):
        for first, second in itertools.combinations(of_day, 2):
            distinct = first.key != second.key and first.source.id != second.source.id
            if distinct and second.minute - first.minute <= _LONGEST_PAUSE:
                found[first.key, second.key].append((first, second))
    return found.values()


def _by_time_of_day(pairs: Link) -> Iterator[Link]:
    """Coffee and the news at seven is not coffee and the news at three."""
    # Of several on one day, the closest pair comes last, and stands for that day.
    pairs = sorted(pairs, key=lambda pair: pair[0].minute - pair[1].minute)
    while len(pairs) >= _FEWEST_DAYS:
        windows = (
            [*{a.day: (a, b) for a, b in pairs if 0 <= a.minute - start <= _LEEWAY}.values()]
            for start in sorted({first.minute for first, _ in pairs})
        )
        link = max(windows, key=lambda window: (len(window), -_spread(window)))
        if len(link) < _FEWEST_DAYS:
            return
        yield link
        middle = statistics.median(first.minute for first, _ in link)
        pairs = [pair for pair in pairs if abs(pair[0].minute - middle) > _LEEWAY]


def _spread(link: Link) -> float:
    minutes = [first.minute for first, _ in link]
    return max(minutes) - min(minutes)


def _is_usual(link: Link, by_key: dict[str, list[Step]]) -> bool:
    """Otherwise anything that fell beside a daily routine three times would join it."""
    for side in zip(*link, strict=True):
        minutes = [step.minute for step in side]
        earliest, latest = min(minutes) - _FINEST, max(minutes) + _FINEST
        then = {step.day for step in by_key[side[0].key] if earliest <= step.minute <= latest}
        if len(link) < _MOST_DAYS * len(then):
            return False
    return True


def _log_chance(link: Link, by_key: dict[str, list[Step]], days: int) -> float:
    """How many links this close would turn up, were each step taken as often but at any hour."""
    spread = max(_spread(link), _FINEST)
    pause = max(_FINEST, *(second.minute - first.minute for first, second in link))
    first, second = (len(by_key[step.key]) / days / _WAKING for step in link[0])
    on_a_day = min(1, first * spread) * min(1, second * pause)
    tried = len(by_key) ** 2 * _WAKING / spread * _LONGEST_PAUSE / pause
    return math.log(tried * math.comb(days, len(link))) + len(link) * math.log(on_a_day)


def _joined(links: Sequence[Link]) -> list[list[Step]]:
    """The steps of links that meet in one step on several days."""
    groups: list[dict[int, Step]] = []
    for link in links:
        steps = {id(step): step for pair in link for step in pair}
        met = [g for g in groups if len({g[s].day for s in g.keys() & steps.keys()}) > 1]
        groups = [group for group in groups if group not in met]
        groups.append({key: step for group in (*met, steps) for key, step in group.items()})
    return [list(group.values()) for group in groups]


def _habits(steps: Sequence[Step]) -> list[Habit]:
    """In the order of most days, which holds even when the whole routine runs late."""
    habits: dict[str, Habit] = defaultdict(dict)
    for step in sorted(steps, key=lambda step: (step.day, step.minute)):
        habits[step.key].setdefault(step.day, step)
    preceded: Counter[str] = Counter()
    for (key, habit), (_, other) in itertools.permutations(habits.items(), 2):
        later = [habit[day].minute > other[day].minute for day in habit.keys() & other.keys()]
        preceded[key] += 2 * sum(later) > len(later)
    return [habits[key] for key in sorted(habits, key=preceded.__getitem__)]
