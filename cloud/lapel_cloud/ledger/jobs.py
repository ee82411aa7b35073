"""Procrastinate's queue, written inside the ledger's own transactions. PostgreSQL only.

A job holds a user's id and nothing else: what is to be done, and when, is in the inbox.
"""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Literal

import sqlalchemy as sa

Task = Literal["batches", "consolidation"]

_PRIORITY: dict[Task, int] = {"batches": 0, "consolidation": -1}
_SWEEP_LOCK = int.from_bytes(b"sweep")

# `lock` lets one of a user's jobs run at a time, and `queueing_lock` lets one of a kind wait.
_OFFER = sa.text("""
    INSERT INTO procrastinate_jobs (queue_name, task_name, priority, lock, queueing_lock, args)
    SELECT 'lapel', task, :priority, id, task || ' ' || id, jsonb_build_object('user', id)
    FROM unnest(CAST(:users AS text[])) AS id, CAST(:task AS text) AS task
    ON CONFLICT DO NOTHING
""")
_TAKE_BACK = sa.text("""
    DELETE FROM procrastinate_jobs AS job WHERE status = 'doing' AND NOT EXISTS (
        SELECT FROM procrastinate_workers
        WHERE id = job.worker_id AND last_heartbeat > now() - make_interval(secs => :seconds)
    ) RETURNING task_name, lock
""")
_CLAIM_NIGHT = sa.text("""
    INSERT INTO procrastinate_periodic_defers (task_name, defer_timestamp)
    VALUES ('consolidation', :day) ON CONFLICT DO NOTHING RETURNING id
""")


def install(connection: sa.Connection) -> None:
    if not sa.inspect(connection).has_table("procrastinate_jobs"):
        from procrastinate.schema import SchemaManager

        connection.exec_driver_sql(SchemaManager.get_schema().replace("%", "%%"))


def offer(connection: sa.Connection, task: Task, users: Iterable[str]) -> None:
    if ids := sorted(users):
        connection.execute(_OFFER, {"task": task, "priority": _PRIORITY[task], "users": ids})


def claim_sweep(connection: sa.Connection) -> bool:
    """False while another worker is at it."""
    return bool(connection.scalar(sa.select(sa.func.pg_try_advisory_xact_lock(_SWEEP_LOCK))))


def claim_night(connection: sa.Connection, day: date) -> bool:
    """True for the first worker to ask."""
    return connection.scalar(_CLAIM_NIGHT, {"day": day.toordinal()}) is not None


def take_back(connection: sa.Connection, silent_seconds: float) -> int:
    """Queue again the jobs of workers that have stopped reporting."""
    stalled = connection.execute(_TAKE_BACK, {"seconds": silent_seconds}).all()
    for task, user in stalled:
        offer(connection, task, [user])
    return len(stalled)


def drop(connection: sa.Connection, job_ids: Sequence[int]) -> None:
    if job_ids:
        statement = sa.text("DELETE FROM procrastinate_jobs WHERE id = ANY(:ids)")
        connection.execute(statement, {"ids": list(job_ids)})
