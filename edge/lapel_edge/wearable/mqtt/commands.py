"""Commands from the broker: checking their payloads, and running them off the network thread."""

import logging
import queue
import threading
from collections.abc import Callable, Collection
from typing import Protocol

from lapel_shared.errors import BadInput, LapelError

_log = logging.getLogger(__name__)

MOST_WAITING = 8
LONGEST_PAYLOAD = 2000
_LONGEST_PAUSE_MINUTES = 366 * 24 * 60


class Commands(Protocol):
    def pause(self, minutes: float | None) -> None: ...

    def resume(self) -> None: ...

    def capture(self) -> None: ...

    def ask(self, question: str) -> dict[str, object]:
        """May block. The answer is published, so it must hold placeholders and no vault value."""


class Dispatcher:
    """Questions have a thread of their own, so that a pause never waits for an answer."""

    def __init__(
        self,
        commands: Commands,
        allowed: Collection[str],
        answered: Callable[[dict[str, object]], None],
        refused: Callable[[str], None],
    ) -> None:
        self._commands, self._allowed = commands, allowed
        self._answered, self._refused = answered, refused
        self._controls, self._questions = _JobThread(refused), _JobThread(refused)

    def submit(self, name: str, payload: bytes) -> None:
        try:
            job = self._job(name, payload)
            (self._questions if name == "ask" else self._controls).add(job)
        except BadInput as error:
            self._refused(str(error))

    def close(self) -> None:
        self._controls.close()
        self._questions.close()

    def _job(self, name: str, payload: bytes) -> Callable[[], None]:
        if name not in self._allowed:
            known = ", ".join(sorted(self._allowed)) or "none"
            raise BadInput(f"That is not a command here. mqtt.commands allows: {known}.")
        if name == "pause":
            minutes = _minutes(_text(payload))
            return lambda: self._commands.pause(minutes)
        if name == "ask":
            question = _text(payload)
            if not question:
                raise BadInput("The question is empty. Send it as the payload.")
            return lambda: self._answered(self._commands.ask(question))
        if _text(payload).upper() not in ("", "PRESS"):
            raise BadInput(f"{name} takes no value. Send an empty payload, or PRESS.")
        return self._commands.resume if name == "resume" else self._commands.capture


class _JobThread:
    """One thread that runs jobs in order, with a bounded number waiting."""

    def __init__(self, refused: Callable[[str], None]) -> None:
        self._refused = refused
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._closed = False
        self._thread = threading.Thread(target=self._work, name="mqtt-commands", daemon=True)
        self._thread.start()

    def add(self, job: Callable[[], None]) -> None:
        if self._jobs.qsize() >= MOST_WAITING:
            raise BadInput("Too many commands are waiting. Send this one again in a moment.")
        self._jobs.put(job)

    def close(self) -> None:
        self._closed = True
        self._jobs.put(None)
        self._thread.join(timeout=1)

    def _work(self) -> None:
        while (job := self._jobs.get()) and not self._closed:
            try:
                job()
            except LapelError as error:
                self._refused(str(error))
            except Exception as error:  # One failure must not end all commands.
                # Only the type is told, since the message could quote a memory.
                _log.error("An MQTT command failed with %s.", type(error).__name__)
                self._refused("The command failed. Run lapel doctor on the device.")


def _text(payload: bytes) -> str:
    if len(payload) > LONGEST_PAYLOAD:
        raise BadInput(f"The payload is too long. Send at most {LONGEST_PAYLOAD} bytes.")
    try:
        return payload.decode().strip()
    except UnicodeDecodeError:
        raise BadInput("The payload is not text. Send UTF-8.") from None


def _minutes(text: str) -> float | None:
    if text.upper() in ("", "PRESS"):
        return None
    try:
        if 0 < float(text) <= _LONGEST_PAUSE_MINUTES:
            return float(text)
    except ValueError:
        pass
    raise BadInput("pause takes a number of minutes, or an empty payload for no time limit.")
