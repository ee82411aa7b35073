"""How often a device may call, and an address may try to pair. Each node counts for itself."""

import hashlib
import math
import threading
import time
from collections.abc import Callable

import grpc

from lapel_cloud.service.calls import authorization, refuse_for_now
from lapel_cloud.settings import LimitSettings

_MINUTE = 60.0


class Allowance:
    """So many turns a minute for each key, which may be taken all at once."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self.per_minute = per_minute
        self._clock = clock
        self._full_at: dict[bytes, float] = {}  # when each key has all of its turns back
        self._swept = clock()
        self._lock = threading.Lock()

    def take(self, key: bytes) -> float:
        """Take a turn and return 0, or return the seconds until there is one."""
        with self._lock:
            now = self._clock()
            if now - self._swept > _MINUTE:
                self._full_at = {each: at for each, at in self._full_at.items() if at > now}
                self._swept = now
            full_at = max(now, self._full_at.get(key, now)) + _MINUTE / self.per_minute
            if (wait := round(full_at - now - _MINUTE, 6)) > 0:
                return wait
            self._full_at[key] = full_at
            return 0

    def __len__(self) -> int:
        return len(self._full_at)


class Limits:
    def __init__(self, settings: LimitSettings) -> None:
        self._calls = Allowance(settings.calls_per_minute)
        self._questions = Allowance(settings.questions_per_minute)
        self._pairings = Allowance(settings.pairings_per_minute)

    def admit(self, method: str, context: grpc.ServicerContext) -> None:
        """End a call that is over its limit, before it costs the ledger anything."""
        if method == "Pair":
            allowance, who = self._pairings, context.peer().rpartition(":")[0]
        else:
            allowance = self._questions if method == "Ask" else self._calls
            who = authorization(context)
        if not (wait := allowance.take(hashlib.sha256(who.encode()).digest())):
            return
        what = {"Pair": "pairing attempts", "Ask": "questions"}.get(method, "calls")
        refuse_for_now(
            context,
            f"The cloud takes {allowance.per_minute} {what} a minute from one device. "
            f"Nothing is lost: try again in {math.ceil(wait)} s.",
            # Waiting for a few turns spares a long backlog from being refused at every other call.
            wait=None if method == "Pair" else max(wait, 1),
        )
