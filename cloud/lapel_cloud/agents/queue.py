"""One of any number of workers that share PostgreSQL's job queue."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import procrastinate
import sqlalchemy as sa

from lapel_cloud.agents.batches import work_on_next_batches
from lapel_cloud.agents.consolidation import consolidate
from lapel_cloud.cloud import Cloud
from lapel_cloud.ledger import jobs, postgres
from lapel_cloud.ledger.tables import users
from lapel_cloud.threads import repeating, survived

log = logging.getLogger("lapel")

_SWEEP_SECONDS = 1.0
_FETCH_SECONDS = 0.25  # a new job is announced, but one that its user's last job held up is not
_TURN_SECONDS = 5.0  # after which a long backlog lets other users go first


class QueueWorker:
    def __init__(
        self, cloud: Cloud, stopping: threading.Event, fallen_night: Callable[[], date | None]
    ) -> None:
        self._cloud = cloud
        self._settings = cloud.settings.worker
        self._stopping = stopping
        self._fallen_night = fallen_night
        self._night: date | None = None
        self._ended: dict[int, float] = {}  # jobs, and when

    def run(self) -> None:
        """Until `stopping` is set, and the jobs in hand are done."""
        for library in ("procrastinate", "psycopg.pool"):  # failures are reported here, in a line
            logging.getLogger(library).setLevel(logging.CRITICAL)
        with repeating("Sweeping the queue", self._sweep, _SWEEP_SECONDS):
            while not self._stopping.is_set():
                with survived("Reading the queue"):
                    asyncio.run(self._take_jobs())
                self._pause()

    async def _take_jobs(self) -> None:
        loop = asyncio.get_running_loop()
        # One more, because the loop resolves host names in the same pool.
        loop.set_default_executor(ThreadPoolExecutor(self._settings.users_at_once + 1))
        loop.set_exception_handler(_report_unrecorded)
        working = asyncio.create_task(self._run_procrastinate())
        while not (working.done() or self._stopping.is_set()):
            await asyncio.wait([working], timeout=0.1)
        working.cancel()
        await asyncio.wait([working])
        if not working.cancelled():
            working.result()

    async def _run_procrastinate(self) -> None:
        login = postgres.login(self._cloud.ledger.db.engine)
        connector = procrastinate.PsycopgConnector(kwargs=login, min_size=1, max_size=3, timeout=5)
        app = procrastinate.App(connector=connector)
        for name in ("batches", "consolidation"):
            app.task(name=name, pass_context=True)(self._take_turn)
        try:
            await app.open_async()
            await app.run_worker_async(
                concurrency=self._settings.users_at_once,
                fetch_job_polling_interval=_FETCH_SECONDS,
                update_heartbeat_interval=self._settings.takeover_seconds / 5,
                stalled_worker_timeout=self._settings.takeover_seconds,
                delete_jobs="always",
                install_signal_handlers=False,
            )
        finally:
            await app.close_async()

    def _take_turn(self, context: procrastinate.JobContext, user: str) -> None:
        with survived("A user's work", self._pause):
            if context.job.task_name == "consolidation":
                consolidate(self._cloud, user)
            else:
                self._work_on_batches(user)
        self._ended[context.job.id or 0] = time.monotonic()

    def _work_on_batches(self, user: str) -> None:
        end = time.monotonic() + _TURN_SECONDS
        while self._cloud.ledger.users_with_work(user):
            work_on_next_batches(self._cloud, user)
            if time.monotonic() > end or self._stopping.is_set():
                return

    def _sweep(self) -> None:
        """Queue what time has made due: quiet batches, retries, a dead worker's jobs, the night."""
        ledger, patience = self._cloud.ledger, self._settings.takeover_seconds
        self._night = self._night or self._fallen_night()
        due = ledger.users_with_work()
        # Had the connection broken as a job ended, that job would hold up its user for ever.
        ended = [job for job, at in self._ended.copy().items() if at < time.monotonic() - patience]
        with ledger.db.transaction(writing=True) as connection:
            if not jobs.claim_sweep(connection):
                return
            jobs.drop(connection, ended)
            if jobs.take_back(connection, patience):
                log.warning("A worker has stopped reporting. Its jobs were queued again.")
            jobs.offer(connection, "batches", due)
            if self._night and jobs.claim_night(connection, self._night):
                jobs.offer(connection, "consolidation", connection.scalars(sa.select(users.c.id)))
        self._night = None
        for job in ended:
            del self._ended[job]

    def _pause(self) -> None:
        self._stopping.wait(_SWEEP_SECONDS)


def _report_unrecorded(*_: object) -> None:
    log.warning("A job's end went unrecorded: it was taken over, or the database was out of reach.")
