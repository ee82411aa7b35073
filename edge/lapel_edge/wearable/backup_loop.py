"""Backing up each night while the agent runs."""

from lapel_edge.device import Device
from lapel_edge.manage.backup.nightly import back_up_if_due
from lapel_edge.wearable.run_state import RunState

_LOOK_SECONDS = 60
_RETRY_SECONDS = 3600


def keep_backed_up(state: RunState, device: Device) -> None:
    wait = 0
    while not state.stopping.wait(wait):
        problem = back_up_if_due(device, state.now())
        state.report("backup", problem)
        wait = _RETRY_SECONDS if problem else _LOOK_SECONDS
