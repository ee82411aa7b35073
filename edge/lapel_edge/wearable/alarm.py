"""Announcing reminders as they fall due."""

from collections.abc import Callable

from lapel_edge.device import Device
from lapel_edge.places import current_place
from lapel_edge.reminders import book
from lapel_edge.wearable.board import Board

_LOOK_SECONDS = 1.0


def ring(
    board: Board, speak: Callable[[str], None], publish: Callable[[str], None], device: Device
) -> None:
    while not board.stopping.wait(_LOOK_SECONDS):
        now = board.now()
        for reminder in book.fallen_due(device, now, current_place(device, now)):
            speak(f"Reminder: {device.vault.fill(reminder.text)}.")
            publish(reminder.text)
            book.mark(device, reminder, "announced")
