"""Syncing in the background: when a batch is full, or after a minute. And the market's jobs."""

import time

from lapel_edge.device import Device
from lapel_edge.device.outbox import BATCH_ITEMS
from lapel_edge.device.pairing import last_sync, load_pairing
from lapel_edge.sync.archive import make_room
from lapel_edge.wearable.run_state import RunState

BATCH_SECONDS = 60.0
JOB_SECONDS = 300.0
_ROOM_SECONDS = 3600
_LOOK_SECONDS = 1.0


def keep_synced(state: RunState, device: Device) -> None:
    held = state.settings.privacy.regret_minutes * 60
    due = room_due = 0.0
    while not state.stopping.is_set():
        ready = time.monotonic() >= due or device.outbox.ready(held) >= BATCH_ITEMS
        if ready and load_pairing(device.db):
            from lapel_edge.sync.exchange import sync

            due = time.monotonic() + BATCH_SECONDS
            done = sync(device, hurry=False, hold_seconds=held)
            state.report("cloud", done.problem)
            if time.monotonic() >= room_due:
                room_due = time.monotonic() + _ROOM_SECONDS
                make_room(device)
        state.stopping.wait(_LOOK_SECONDS)


def run_market_jobs(state: RunState, device: Device) -> None:
    """On a thread of their own, so that no slow mirror holds up a sync. Offline, they wait."""
    synced = last_sync(device.db)
    while not state.stopping.wait(JOB_SECONDS):
        if synced != (synced := last_sync(device.db)) and load_pairing(device.db):
            from lapel_edge.sharing.market import jobs

            state.report("market", " ".join(jobs.run(device, patient=True).problems))
