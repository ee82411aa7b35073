"""Finds the sequences of steps that repeat from day to day.

A link is one step following another at about one time of day: on most of the days when either
happens then. Links that share their steps make a routine, if chance explains neither the whole nor
any one step's part in it.
"""

import itertools
import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from lapel_edge.life.day.steps import Step

Habit = dict[date, Step]
"""One step of a routine, on each day that it was taken."""

Link = list[tuple[Step, Step]]

_FEWEST_DAYS = 3
_LEEWAY = 120  # minutes between a link's earliest and latest times
_LONGEST_PAUSE = 90  # minutes from one step to the next
_FINEST = 10  # minutes: closer timing than this is no better evidence
_WAKING = 16 * 60
# How many as good may be expected, among all those tried, from steps taken at random.
_STEP_BY_CHANCE, _ROUTINE_BY_CHANCE = math.log(0.003), math.log(0.0001)
_MOST_DAYS = 0.6


def routines_in(steps: Iterable[Step]) -> list[list[Habit]]:
    """Each routine's habits, in order."""
    ordered = sorted(steps, key=lambda step: (step.day, step.minute))
    days = len({step.day for step in ordered})
    by_key: dict[str, list[Step]] = defaultdict(list)
    for step in ordered:
        by_key[step.key].append(step)
    recurring = {key: alike for key, alike in by_key.items() if len(alike) >= _FEWEST_DAYS}
    chance = _Chance(recurring, days)
    links = [
        link
        for pairs in _successions([step for step in ordered if step.key in recurring])
        for link in _by_time_of_day(pairs)
        if _is_usual(link, recurring)
        and chance.of_routine(
            [{step.day: step for step in side} for side in zip(*link, strict=True)]
        )
        < 0
    ]
    routines = (_without_strays(_habits(group), chance) for group in _joined(links))
    return [r for r in routines if len(r) > 1 and chance.of_routine(r) < _ROUTINE_BY_CHANCE]


@dataclass(frozen=True)
class _Chance:
    """The log of how many fits as close would turn up, were steps as frequent but at any hour."""

    by_key: dict[str, list[Step]]
    days: int

    def of_routine(self, habits: Sequence[Habit]) -> float:
        first = habits[0]
        start = self._of(first, [step.minute for step in first.values()], self.days, _WAKING)
        return start + sum(self.of_step(habits[n], habits[:n]) for n in range(1, len(habits)))

    def of_step(self, habit: Habit, others: Sequence[Habit]) -> float:
        """That it keeps its distance from one of the others."""
        found = [0.0]
        for other in others:
            if apart := [habit[d].minute - other[d].minute for d in habit.keys() & other.keys()]:
                found.append(self._of(habit, apart, len(other), 2 * _LONGEST_PAUSE))
        return min(found)

    def _of(self, habit: Habit, minutes: Sequence[float], days: int, within: float) -> float:
        spread = max(max(minutes) - min(minutes), _FINEST)
        a_day = len(self.by_key[next(iter(habit.values())).key]) / self.days
        tried = len(self.by_key) * max(1, within / spread) * math.comb(days, len(minutes))
        return math.log(tried) + len(minutes) * math.log(min(1, a_day * spread / _WAKING))


def _without_strays(habits: list[Habit], chance: _Chance) -> list[Habit]:
    while len(habits) > 1:
        odds = [chance.of_step(h, [other for other in habits if other is not h]) for h in habits]
        if max(odds) < _STEP_BY_CHANCE:
            break
        del habits[odds.index(max(odds))]
    return habits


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
