"""The record of consolidation runs. It names memories by id, and so holds nothing to erase."""

import json
import time
from typing import NamedTuple

from lapel_cloud.ledger.rows import Rows
from lapel_cloud.ledger.tables import consolidations


class Run(NamedTuple):
    time: float
    position: int  # the log's head when it began
    made: dict[str, list[str]]  # each new memory, and those that it replaced
    undone: bool


class Consolidations:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows

    def add(self, position: int, made: dict[str, list[str]]) -> None:
        # A run that changed nothing only marks how far the next need not look.
        self._rows.delete(consolidations, consolidations.c.made == "{}")
        self._rows.insert(
            consolidations, time=time.time(), position=position, made=json.dumps(made), undone=False
        )

    def runs(self) -> list[Run]:
        """Oldest first."""
        found = self._rows.select(consolidations, order_by=consolidations.c.time)
        return [Run(row.time, row.position, json.loads(row.made), row.undone) for row in found]

    def mark_undone(self, run: Run) -> None:
        self._rows.update(consolidations, consolidations.c.time == run.time, undone=True)
