"""How long work tells its caller how far it has got."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

Advance = Callable[[int], None]
Progress = Callable[[str, int], AbstractContextManager[Advance]]
"""Called with a label and a total; yields the function to call with each number of steps done."""


@contextmanager
def silently(label: str, total: int) -> Iterator[Advance]:
    yield lambda _: None
