"""Memories that the device draws from many sources, kept up to date as those come and go."""

from collections.abc import Callable

from lapel_edge.device import Device
from lapel_edge.life.day.chore import keep_routines
from lapel_edge.life.meetings import write_up
from lapel_edge.life.places.settling import settle
from lapel_edge.life.reminders.records import take_action_items

Chore = Callable[[Device], None]
"""Safe to repeat, and quick when nothing has changed, however large the store."""

CHORES: tuple[Chore, ...] = (settle, write_up, take_action_items, keep_routines)


def keep_up(device: Device) -> None:
    for chore in CHORES:
        chore(device)
