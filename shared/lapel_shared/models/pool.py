"""Room for the two large models. A small board holds only one at a time, and speech goes first."""

import ctypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Protocol


class Tool(Protocol):
    def release(self) -> None: ...


class ModelPool:
    def __init__(self, small: bool) -> None:
        self._small = small
        self._turn = threading.Condition()
        self._in_use: set[Tool] = set()
        self._loaded: Tool | None = None
        self._urgent = 0

    @contextmanager
    def using(self, tool: Tool, *, urgent: bool = False) -> Iterator[None]:
        """While urgent work waits or runs, no other work starts: it would take the processor."""
        with self._turn:
            self._urgent += urgent
            self._turn.wait_for(lambda: self._is_free(tool) and (urgent or not self._urgent))
            self._in_use.add(tool)
            if self._small and self._loaded is not tool:
                if self._loaded:
                    self._loaded.release()
                self._loaded = tool
                _return_freed_memory()
        try:
            yield
        finally:
            with self._turn:
                self._urgent -= urgent
                self._in_use.remove(tool)
                self._turn.notify_all()

    def _is_free(self, tool: Tool) -> bool:
        return not self._in_use if self._small else tool not in self._in_use


def keep_heap_small() -> None:
    """By default glibc gives each thread a heap, and keeps large freed blocks for reuse."""
    arena_max, mmap_threshold = -8, -3
    with suppress(OSError, AttributeError):
        libc = ctypes.CDLL(None)
        libc.mallopt(arena_max, 1)
        libc.mallopt(mmap_threshold, 4 << 20)


def _return_freed_memory() -> None:
    with suppress(OSError, AttributeError):
        ctypes.CDLL(None).malloc_trim(0)
