"""Every separate time that something happened, in all the memories of a period."""

from lapel_shared.answer.events.event import Event, happened
from lapel_shared.answer.events.finding import Events, occurrences

__all__ = ["Event", "Events", "happened", "occurrences"]
