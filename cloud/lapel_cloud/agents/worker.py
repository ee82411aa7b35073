"""The worker: each user's batches in order, several users at once, and nightly tidying."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Self

from lapel_cloud.agents.batches import work_on_next_batches
from lapel_cloud.agents.consolidation import consolidate
from lapel_cloud.cloud import Cloud
from lapel_shared.errors import LapelError

log = logging.getLogger("lapel")

_USERS_AT_ONCE = 4
_POLL_SECONDS = 1.0

Job = Callable[[Cloud, str], object]


class Worker:
    """Runs for the length of a `with` block."""

    def __init__(self, cloud: Cloud) -> None:
        self._cloud = cloud
        self._woken = threading.Event()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="worker")
        self._next_night = self._night_after(_now())
        self._to_tidy: set[str] = set()

    def wake(self) -> None:
        self._woken.set()

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping = True
        self.wake()
        self._thread.join()

    def _run(self) -> None:
        turns: dict[str, Future[None]] = {}
        pool = ThreadPoolExecutor(_USERS_AT_ONCE)
        while not self._stopping:
            self._woken.clear()
            turns = {user: turn for user, turn in turns.items() if not turn.done()}
            with _survived("Reading the inbox"):
                for user, job in self._jobs().items():
                    if user not in turns:
                        self._to_tidy -= {user} if job is consolidate else set()
                        turns[user] = pool.submit(self._take_turn, user, job)
                        turns[user].add_done_callback(lambda _: self.wake())
            self._woken.wait(_POLL_SECONDS)
        pool.shutdown(cancel_futures=True)

    def _jobs(self) -> dict[str, Job]:
        ledger = self._cloud.ledger
        if self._next_night and _now() >= self._next_night:
            self._to_tidy = set(ledger.accounts.names())
            self._next_night = self._night_after(_now())
        tidying: dict[str, Job] = dict.fromkeys(self._to_tidy, consolidate)
        return tidying | dict.fromkeys(ledger.users_with_work(), work_on_next_batches)

    def _take_turn(self, user: str, job: Job) -> None:
        with _survived("A user's work"):
            job(self._cloud, user)

    def _night_after(self, now: datetime) -> datetime | None:
        if not (at := self._cloud.settings.consolidate_at):
            return None
        tonight = datetime.combine(now.date(), at, now.tzinfo)
        return tonight if tonight > now else tonight + timedelta(days=1)


def _now() -> datetime:
    return datetime.now().astimezone()


@contextmanager
def _survived(what: str) -> Iterator[None]:
    """The worker must outlive any failure, such as a full disk."""
    try:
        yield
    except Exception as error:
        # The message of an error that is not ours could quote a memory.
        cause = error if isinstance(error, LapelError) else type(error).__name__
        log.warning("%s failed, and will be tried again: %s", what, cause)
        time.sleep(_POLL_SECONDS)
