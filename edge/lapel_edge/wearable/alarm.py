"""Announcing reminders as they fall due."""

import time
from collections.abc import Callable
from concurrent.futures import Future

from lapel_edge.device import Device
from lapel_edge.life.places.known import current_place
from lapel_edge.life.reminders import records
from lapel_edge.wearable.run_state import RunState

_LOOK_SECONDS = 1.0
_AGAIN_SECONDS = 60


def ring(
    state: RunState,
    speak: Callable[[str], Future[bool]],
    publish: Callable[[str], None],
    device: Device,
) -> None:
    """One that could not be spoken, as when the earpiece is out, is tried again each minute."""
    tries: dict[str, tuple[float, Future[bool]]] = {}
    while not state.stopping.wait(_LOOK_SECONDS):
        now = state.now()
        for reminder in records.fallen_due(device, now, current_place(device, now)):
            if reminder.id not in tries:
                if reminder.memory not in device.store.private_ids():
                    publish(reminder.text)
            else:
                began, spoken = tries[reminder.id]
                if spoken.done() and spoken.result():
                    records.mark(device, reminder, "announced")
                    continue
                if not spoken.done() or time.monotonic() - began < _AGAIN_SECONDS:
                    continue
            words = f"Reminder: {device.vault.fill(reminder.text)}."
            tries[reminder.id] = time.monotonic(), speak(words)
