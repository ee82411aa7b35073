"""How the candidates lie in their conversations and documents."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lapel_shared.store.keywords import Scores
from lapel_shared.store.passages import Passage

_REPLY_WITHIN = 18 * 3600
_CARRY_ON_WITHIN = 2 * 3600  # a speaker who goes on after longer has changed the subject
_STRETCH = 25


class Layout:
    """Neighbours among passages sorted by thread and position. One not among them counts as 0."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self._speakers = np.unique([each.speaker for each in passages], return_inverse=True)[1]
        threads = np.unique([each.thread for each in passages], return_inverse=True)[1]
        self._positions = np.array([each.position for each in passages])
        pauses = np.abs(np.diff([each.time for each in passages]))
        allowed = np.where(np.diff(self._speakers), _REPLY_WITHIN, _CARRY_ON_WITHIN)
        new = np.r_[True, (np.diff(threads) != 0) | (pauses > allowed)]
        self._sessions = np.cumsum(new)
        self._firsts = np.flatnonzero(new)[self._sessions - 1]
        follows = np.r_[False, (np.diff(threads) == 0) & (np.diff(self._positions) == 1)]
        self._seen_to_open = (follows | (self._positions == 0))[self._firsts]
        self._known: dict[int, tuple[NDArray[np.intp], NDArray[np.bool_]]] = {}

    def at(self, offset: int, values: Scores) -> Scores:
        """The value of the line `offset` lines after each."""
        rows, found = self._neighbours(offset)
        return np.asarray((values[rows].T * found).T, np.float32)

    def same_speaker(self, offset: int) -> Scores:
        rows, found = self._neighbours(offset)
        return np.asarray(found & (self._speakers[rows] == self._speakers), np.float32)

    def within(self, offsets: Sequence[int], values: Scores) -> Scores:
        """The greatest value among those lines."""
        return np.asarray(np.max([self.at(offset, values) for offset in offsets], axis=0))

    def closeness(self, rows: NDArray[np.intp]) -> Scores:
        """From 1 down to 0, how near each passage (a row) is to each of these (a column)."""
        apart = np.abs(self._positions[:, None] - self._positions[rows])
        together = self._sessions[:, None] == self._sessions[rows]
        return np.asarray(together * np.maximum(0, 1 - apart / _STRETCH), np.float32)

    def opening(self) -> Scores:
        """1 for the first line after a long pause, and fading over the next few."""
        since = self._positions - self._positions[self._firsts]
        return np.asarray(self._seen_to_open * np.exp(-since / 3), np.float32)

    def _neighbours(self, offset: int) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        if offset not in self._known:
            keys = (self._sessions << 32) + self._positions
            rows = np.minimum(np.searchsorted(keys, keys + offset), len(keys) - 1)
            self._known[offset] = rows, keys[rows] == keys + offset
        return self._known[offset]
