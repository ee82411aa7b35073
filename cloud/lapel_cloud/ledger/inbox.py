"""Batches that await the managers, their pictures, and proposals that await a device."""

import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from lapel_cloud.ledger.rows import Rows
from lapel_cloud.ledger.tables import batches, pictures, proposals
from lapel_shared.memory import Proposal

Stage = Literal["waiting", "deferred", "done"]
OPEN = batches.c.stage.in_(["waiting", "deferred"])


class Batch(NamedTuple):
    id: str
    device: str
    captures: tuple[str, ...]
    stage: Stage
    failures: int
    due: float
    problem: str


class Backlog(NamedTuple):
    batches: int = 0
    captures: int = 0


class Inbox:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self.made_due = False  # whether this transaction gave a worker something to do at once

    def add(
        self,
        batch_id: str,
        device: str,
        position: int,
        captures: Mapping[str, bytes | None],
        *,
        due: float = 0,
    ) -> None:
        """Queue captures, each with its picture if it has one."""
        rows = self._rows
        self.made_due |= bool(captures) and due <= time.time()
        rows.insert(
            batches,
            id=batch_id,
            device=device,
            position=position,
            captures=" ".join(captures),
            stage="waiting" if captures else "done",
            failures=0,
            due=due,
            problem="",
        )
        for memory_id, picture in captures.items():
            if picture:
                rows.delete(pictures, pictures.c.memory == memory_id)
                sealed = rows.key.seal(picture, f"picture {memory_id}")
                rows.insert(pictures, memory=memory_id, sealed=sealed)

    def get(self, batch_ids: Sequence[str]) -> dict[str, Batch]:
        found = self._rows.select(batches, batches.c.id.in_(batch_ids))
        return {row.id: _batch(row) for row in found}

    def open_batches(self) -> list[Batch]:
        """Oldest first."""
        return [
            _batch(row) for row in self._rows.select(batches, OPEN, order_by=batches.c.position)
        ]

    def most_pressing(self, limit: int, skip: int = 0) -> list[Batch]:
        """Open batches: those that have failed, then the rest, oldest first."""
        query = batches.select().where(*self._own_and_open())
        query = query.order_by(batches.c.failures == 0, batches.c.position, batches.c.id)
        return list(map(_batch, self._rows.connection.execute(query.limit(limit).offset(skip))))

    def backlogs(self) -> dict[str, Backlog]:
        """By device."""
        ids = batches.c.captures
        captures = sa.func.length(ids) - sa.func.length(sa.func.replace(ids, " ", "")) + 1
        query = sa.select(batches.c.device, sa.func.count(), sa.func.sum(captures))
        query = query.where(*self._own_and_open()).group_by(batches.c.device)
        return {device: Backlog(*sums) for device, *sums in self._rows.connection.execute(query)}

    def next_batches(self, limit: int) -> list[Batch]:
        """One that is due, with its device's others, oldest first. One that failed comes alone."""
        rows, fresh, oldest = self._rows, batches.c.failures == 0, batches.c.position
        due = (OPEN, batches.c.due <= time.time())
        if found := rows.select(batches, *due, fresh, order_by=oldest, limit=1):
            same = batches.c.device == found[0].device
            found = rows.select(batches, OPEN, fresh, same, order_by=oldest, limit=limit)
        return list(map(_batch, found or rows.select(batches, *due, order_by=oldest, limit=1)))

    def is_busy_for(self, device: str) -> bool:
        waiting = (batches.c.stage == "waiting", batches.c.device == device)
        return self._rows.first(batches, *waiting) is not None

    def hurry(self, device: str) -> None:
        self._make_due(batches.c.device == device)

    def retry(self, batch_id: str = "") -> int:
        """Make one open batch due now, or all of them. Returns how many there were."""
        return self._make_due(batches.c.id == batch_id) if batch_id else self._make_due()

    def count_pictures(self) -> int:
        return self._count(pictures)

    def count_proposals(self) -> int:
        return self._count(proposals)

    def pictures(self, memory_ids: Sequence[str]) -> dict[str, bytes]:
        return {
            row.memory: self._rows.key.open(row.sealed, f"picture {row.memory}")
            for row in self._rows.select(pictures, pictures.c.memory.in_(memory_ids))
        }

    def finish(self, batch: Batch) -> None:
        self._rows.update(batches, batches.c.id == batch.id, stage="done", captures="", problem="")
        self._erase_pictures(batch.captures)

    def defer(self, batch: Batch, problem: str, seconds: float) -> None:
        self._rows.update(
            batches,
            batches.c.id == batch.id,
            stage="deferred",
            failures=batch.failures + 1,
            due=time.time() + seconds,
            problem=problem.replace("\0", ""),  # which PostgreSQL cannot store
        )

    def propose(self, device: str, proposal: Proposal) -> None:
        memory_id = proposal.memory.id
        self.settle(device, [memory_id])
        sealed = self._rows.key.seal(proposal.to_json().encode(), f"proposal {memory_id}")
        self._rows.insert(proposals, id=memory_id, device=device, sealed=sealed)

    def proposals(self, device: str | None = None, limit: int | None = None) -> list[Proposal]:
        whose = [proposals.c.device == device] if device else []
        return [
            Proposal.model_validate_json(self._rows.key.open(row.sealed, f"proposal {row.id}"))
            for row in self._rows.select(proposals, *whose, order_by=proposals.c.id, limit=limit)
        ]

    def settle(self, device: str, proposal_ids: Sequence[str]) -> None:
        settled = (proposals.c.device == device, proposals.c.id.in_(proposal_ids))
        self._rows.erased(self._rows.delete(proposals, *settled))

    def forget(self, memory_ids: Collection[str]) -> None:
        """Erase the pictures of these memories, and the proposals drawn from them."""
        self._erase_pictures(memory_ids)
        for proposal in self.proposals():
            if any(source in memory_ids for source in proposal.memory.sources):
                self._rows.delete(proposals, proposals.c.id == proposal.memory.id)

    def _make_due(self, *which: sa.ColumnElement[bool]) -> int:
        found = self._rows.update(batches, OPEN, *which, due=0, stage="waiting")
        self.made_due |= bool(found)
        return found

    def _own_and_open(self) -> tuple[sa.ColumnElement[bool], ...]:
        # Given a bare `owner`, SQLite takes that index, and reads every batch ever finished.
        return batches.c.owner + "" == self._rows.owner, OPEN

    def _count(self, table: sa.Table) -> int:
        query = sa.select(sa.func.count()).where(table.c.owner == self._rows.owner)
        return self._rows.connection.execute(query).scalar_one()

    def _erase_pictures(self, memory_ids: Iterable[str]) -> None:
        self._rows.erased(self._rows.delete(pictures, pictures.c.memory.in_(list(memory_ids))))


def _batch(row: Any) -> Batch:
    captures = tuple(row.captures.split())
    return Batch(row.id, row.device, captures, row.stage, row.failures, row.due, row.problem)
