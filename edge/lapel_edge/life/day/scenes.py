"""Where a stream of signatures changes, and whether two stretches of it look alike."""

import itertools
import math
from bisect import bisect
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Look = NDArray[np.float64]
"""A signature as a vector of unit length, or the mean of several."""

_SLOT_SECONDS = 30  # Frames are averaged this coarsely, so that their rate does not matter.
_FEWEST_SLOTS, _SHORTEST_SECONDS = 3, 180  # Anything shorter is a glance.
_CUT_COST = 1.5
_LEAST_NOISE = 0.02  # For a camera at rest, lest a passing shadow count as a change.
_SAME_SCENE = 0.14


def look_of(signature: bytes) -> Look:
    return np.frombuffer(signature, np.uint8) / (2 * 255.0)


def likest(look: Look, others: Sequence[Look]) -> int | None:
    """Which of the others shows the same scene, if any does."""
    if not others:
        return None
    distances = np.linalg.norm(np.array(others) - look, axis=1)
    return int(distances.argmin()) if distances.min() <= _SAME_SCENE else None


def changes(times: Sequence[float], looks: Sequence[Look]) -> list[float]:
    """The times at which a new scene begins.

    It is the partition with the least squared error, where each cut costs the stream's own noise
    times the logarithm of its length, after Schwarz. So a restless walk is not cut at every turn.
    """
    slots = [
        list(indices)
        for _, indices in itertools.groupby(range(len(times)), lambda i: times[i] // _SLOT_SECONDS)
    ]
    if (count := len(slots)) < 2 * _FEWEST_SLOTS:
        return []
    points = np.array([sum(looks[i] for i in slot) / len(slot) for slot in slots])
    noise = np.square(np.diff(points, axis=0)).sum(axis=1).mean() / 2
    penalty = _CUT_COST * max(noise, _LEAST_NOISE) * math.log(count)
    sums = np.vstack([np.zeros_like(points[0]), points.cumsum(axis=0)])
    squares = np.square(sums).sum(axis=1)
    best, last_cut = np.full(count + 1, -np.inf), [0] * (count + 1)
    best[0] = 0
    edges = [*(times[slot[0]] for slot in slots), times[-1] + _SLOT_SECONDS]
    for end in range(_FEWEST_SLOTS, count + 1):
        starts = min(end - _FEWEST_SLOTS + 1, bisect(edges, edges[end] - _SHORTEST_SECONDS))
        if not starts:
            continue
        explained = squares[end] + squares[:starts] - 2 * (sums[:starts] @ sums[end])
        scores = best[:starts] + explained / (end - np.arange(starts)) - penalty
        best[end], last_cut[end] = scores.max(), int(scores.argmax())
    cuts, end = [], count
    while end := last_cut[end]:
        cuts.append(edges[end])
    return cuts[::-1]
