"""Syncing in the background: when a batch is full, or after a minute."""

import time

from lapel_edge.device import Device
from lapel_edge.sync.archive import make_room
from lapel_edge.sync.outbox import BATCH_ITEMS
from lapel_edge.sync.pairing import load_pairing
from lapel_edge.wearable.board import Board

BATCH_SECONDS = 60.0
_ROOM_SECONDS = 3600
_LOOK_SECONDS = 1.0


def carry(board: Board, device: Device) -> None:
    held = board.settings.privacy.regret_minutes * 60
    due = room_due = 0.0
    while not board.stopping.is_set():
        ready = time.monotonic() >= due or device.outbox.ready(held) >= BATCH_ITEMS
        if ready and load_pairing(device.db):
            from lapel_edge.sync.exchange import sync

            due = time.monotonic() + BATCH_SECONDS
            board.report("cloud", sync(device, hurry=False, hold_seconds=held).problem)
            if time.monotonic() >= room_due:
                room_due = time.monotonic() + _ROOM_SECONDS
                make_room(device)
        board.stopping.wait(_LOOK_SECONDS)
