"""Works through the inbox: each user's batches in order, and several users at once."""

import logging
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Self

from lapel_cloud.agents.commit import commit, copies_of_secrets, is_stale
from lapel_cloud.agents.model import Model
from lapel_cloud.agents.update import plan_by_model, plan_by_rules
from lapel_cloud.cloud import Cloud
from lapel_cloud.ledger.inbox import Batch
from lapel_cloud.providers import ModelError
from lapel_shared.errors import LapelError

log = logging.getLogger("lapel")

_USERS_AT_ONCE = 4
_POLL_SECONDS = 1.0
_FIRST_DEFERRAL_SECONDS, _LONGEST_DEFERRAL_SECONDS = 60, 6 * 3600


def work_on_next_batch(cloud: Cloud, user: str) -> bool:
    """Returns whether there was one."""
    with cloud.ledger.open(user) as book:
        group = _next_group(book.inbox.open_batches())
        captures = book.log.memories(each for batch in group for each in batch.captures)
        capture_ids = [capture.id for capture in captures]
        pictures = book.inbox.pictures(capture_ids)
    if not group:
        return False

    plan, failure = None, None
    if cloud.provider:
        try:
            model = Model(cloud.provider, cloud.settings.model)
            plan = plan_by_model(cloud, model, user, captures, pictures)
        except LapelError as error:
            failure = error
        except Exception as error:  # a fault of ours must not hold up the batches behind this one
            failure = LapelError(f"The managers failed unexpectedly ({type(error).__name__}).")
    plan = plan or plan_by_rules(captures)
    copies: set[str] = set()
    if plan.proposals:
        with cloud.replicas.open(user, embedded=False) as store:
            copies = copies_of_secrets(store, plan, capture_ids)

    with cloud.ledger.open(user, writing=True) as book:
        current = book.inbox.get([batch.id for batch in group]).values()
        if is_stale(book, plan) or any(batch.stage == "done" for batch in current):
            return True
        commit(book, plan, group[0].device, capture_ids, copies)
        for batch in group:
            if failure:
                book.inbox.defer(batch, str(failure), _deferral(batch, failure))
            else:
                book.inbox.finish(batch)
    if failure:
        log.warning("A batch was stored by the rules, and will be tried again. %s", failure)
    if plan.proposals:
        cloud.replicas.refresh(user)  # so that the cache loses a scrubbed secret too
    return True


def _next_group(batches: Sequence[Batch]) -> list[Batch]:
    now = time.time()
    return [batch for batch in batches if batch.due <= now][:1]


def _deferral(batch: Batch, failure: LapelError) -> float:
    backoff = _FIRST_DEFERRAL_SECONDS * 2 ** min(batch.failures, 20)
    hint = failure.wait if isinstance(failure, ModelError) else 0
    return float(max(hint, min(backoff, _LONGEST_DEFERRAL_SECONDS)))


class Worker:
    """Runs in the background for the length of a `with` block."""

    def __init__(self, cloud: Cloud) -> None:
        self._cloud = cloud
        self._woken = threading.Event()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="worker")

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
        with ThreadPoolExecutor(_USERS_AT_ONCE) as pool:
            while not self._stopping:
                self._woken.clear()
                turns = {user: turn for user, turn in turns.items() if not turn.done()}
                for user in self._waiting_users():
                    if user not in turns:
                        turns[user] = pool.submit(self._take_turn, user)
                        turns[user].add_done_callback(lambda _: self.wake())
                self._woken.wait(_POLL_SECONDS)

    # The worker must outlive any failure, such as a full disk. Only the kind of error is logged,
    # since its message could quote a memory.

    def _waiting_users(self) -> list[str]:
        try:
            return self._cloud.ledger.users_with_work()
        except Exception as error:
            log.warning("The inbox could not be read (%s).", type(error).__name__)
            return []

    def _take_turn(self, user: str) -> None:
        try:
            work_on_next_batch(self._cloud, user)
        except Exception as error:
            log.warning("A batch could not be saved (%s), and still waits.", type(error).__name__)
            time.sleep(_POLL_SECONDS)
