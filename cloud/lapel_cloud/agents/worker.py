"""The worker: each user's batches in order, several users at once, and nightly tidying."""

import fcntl
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import date, datetime, timedelta
from typing import IO, Self

from lapel_cloud.agents.batches import work_on_next_batches
from lapel_cloud.agents.consolidation import consolidate
from lapel_cloud.cloud import Cloud
from lapel_cloud.threads import repeating, survived

_POLL_SECONDS = 1.0
_EXPIRY_SECONDS = 3600
_LOCK_FILE = "worker.lock"

Job = Callable[[Cloud, str], object]


class Worker:
    """Runs for the length of a `with` block."""

    def __init__(self, cloud: Cloud) -> None:
        self._cloud = cloud
        self._woken = threading.Event()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="worker")
        self._next_night = self._night_after(_now())
        self._to_tidy: set[str] = set()

    def wake(self) -> None:
        self._woken.set()

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self.wake()
        self._thread.join()

    def _run(self) -> None:
        ledger = self._cloud.ledger
        work = self._share_queue if ledger.db.shared else self._work_alone
        with repeating("Erasing old records of calls", ledger.erase_expired, _EXPIRY_SECONDS):
            work()

    def _share_queue(self) -> None:
        from lapel_cloud.agents.queue import QueueWorker

        QueueWorker(self._cloud, self._stopping, self._fallen_night).run()

    def _work_alone(self) -> None:
        """SQLite has one worker. Any other stands by, until that one's process ends."""
        with (self._cloud.home / _LOCK_FILE).open("a") as lock:
            while not _try_lock(lock):
                if self._stopping.wait(_POLL_SECONDS):
                    return
            with ThreadPoolExecutor(self._cloud.settings.worker.users_at_once) as pool:
                self._poll(pool)
                pool.shutdown(cancel_futures=True)

    def _poll(self, pool: ThreadPoolExecutor) -> None:
        turns: dict[str, Future[None]] = {}
        while not self._stopping.is_set():
            self._woken.clear()
            turns = {user: turn for user, turn in turns.items() if not turn.done()}
            with survived("Reading the inbox", _pause):
                for user, job in self._jobs().items():
                    if user not in turns:
                        self._to_tidy -= {user} if job is consolidate else set()
                        turns[user] = pool.submit(self._take_turn, user, job)
                        turns[user].add_done_callback(lambda _: self.wake())
            self._woken.wait(_POLL_SECONDS)

    def _jobs(self) -> dict[str, Job]:
        ledger = self._cloud.ledger
        if self._fallen_night():
            self._to_tidy = set(ledger.accounts.names())
        tidying: dict[str, Job] = dict.fromkeys(self._to_tidy, consolidate)
        return tidying | dict.fromkeys(ledger.users_with_work(), work_on_next_batches)

    def _take_turn(self, user: str, job: Job) -> None:
        with survived("A user's work", _pause):
            job(self._cloud, user)

    def _fallen_night(self) -> date | None:
        """The night's date, the first time that this is asked after its hour."""
        night = self._next_night
        if not night or _now() < night:
            return None
        self._next_night = self._night_after(_now())
        return night.date()

    def _night_after(self, now: datetime) -> datetime | None:
        if not (at := self._cloud.settings.consolidate_at):
            return None
        tonight = datetime.combine(now.date(), at, now.tzinfo)
        return tonight if tonight > now else tonight + timedelta(days=1)


def _now() -> datetime:
    return datetime.now().astimezone()


def _pause() -> None:
    time.sleep(_POLL_SECONDS)


def _try_lock(file: IO[str]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
