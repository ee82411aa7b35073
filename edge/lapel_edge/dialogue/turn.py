"""What a handler is given, and what it may give back besides an answer."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from lapel_edge.device import Device
from lapel_shared.memory import Memory


class Turn(NamedTuple):
    device: Device
    now: datetime
    last: tuple[Memory, ...] = ()  # what "that" means
    last_question: str = ""
    spoken: bool = False


class Offer(NamedTuple):
    """What a yes would do. Any other words cancel it."""

    text: str
    sources: tuple[Memory, ...]
    do: Callable[[], str]  # returns what to say
    declined: str
