"""A limit on how often something may be done."""

import threading
import time
from collections.abc import Callable

_MINUTE = 60.0


class RateLimit:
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
