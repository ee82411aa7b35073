"""What a node's background threads share."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from lapel_shared.errors import LapelError

log = logging.getLogger("lapel")


@contextmanager
def survived(what: str, pause: Callable[[], object] = lambda: None) -> Iterator[None]:
    """Background work must outlive any failure, such as a full disk or a database restart."""
    try:
        yield
    except Exception as error:
        # The message of an error that is not ours could quote a memory.
        cause = error if isinstance(error, LapelError) else type(error).__name__
        log.warning("%s failed, and will be tried again: %s", what, cause)
        pause()


@contextmanager
def repeating(what: str, task: Callable[[], object], seconds: float) -> Iterator[None]:
    """Do a task now, and again after each interval, for the length of a `with` block."""
    stopping = threading.Event()

    def repeat() -> None:
        while not stopping.is_set():
            with survived(what):
                task()
            stopping.wait(seconds)

    thread = threading.Thread(target=repeat, name=what)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
