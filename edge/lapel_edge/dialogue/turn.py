"""What a handler is given, and what it may give back besides an answer."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from lapel_edge.device import Device
from lapel_shared.answer import Answer
from lapel_shared.language.intents import Utterance
from lapel_shared.memory import Memory


class Turn(NamedTuple):
    device: Device
    now: datetime
    last: tuple[Memory, ...] = ()  # what "that" means
    last_question: str = ""
    spoken: bool = False
    just_told: bool = False  # `last` is a note that the speaker has just given


class Noted(Answer):
    """The reply to words that were kept as a note, which is its source."""


class Offer(NamedTuple):
    """What a yes would do. Any other words cancel it."""

    text: str
    sources: tuple[Memory, ...]
    do: Callable[[], str]  # returns what to say
    declined: str
    # For a question that wants more than a yes. None lets the words go on as usual.
    hear: Callable[[Utterance], "Answer | Offer | None"] = lambda _: None
