"""Syncing in the background: when a batch is full, or after a minute. And the market's errands."""

import time

from lapel_edge.device import Device
from lapel_edge.sync.archive import make_room
from lapel_edge.sync.outbox import BATCH_ITEMS
from lapel_edge.sync.pairing import load_pairing
from lapel_edge.wearable.board import Board

BATCH_SECONDS = 60.0
ERRAND_SECONDS = 300.0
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
            done = sync(device, hurry=False, hold_seconds=held, with_errands=False)
            board.report("cloud", done.problem)
            if time.monotonic() >= room_due:
                room_due = time.monotonic() + _ROOM_SECONDS
                make_room(device)
        board.stopping.wait(_LOOK_SECONDS)


def run_errands(board: Board, device: Device) -> None:
    """On a thread of their own, so that no slow mirror holds up a sync. Offline, they wait."""
    synced = device.db.recall("last_sync")
    while not board.stopping.wait(ERRAND_SECONDS):
        if synced != (synced := device.db.recall("last_sync")) and load_pairing(device.db):
            from lapel_edge.market import errands

            board.report("market", " ".join(errands.run(device, patient=True).problems))
