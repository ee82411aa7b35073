"""A sync as the owner asks for it: memories, then the market's jobs, then room on the disk."""

import logging
from typing import NamedTuple

from lapel_edge.device import Device
from lapel_edge.sharing.market import jobs
from lapel_edge.sync.archive import make_room
from lapel_edge.sync.exchange import SyncReport, sync
from lapel_shared.system.progress import Progress, silently

log = logging.getLogger("lapel")


class FullSync(NamedTuple):
    memories: SyncReport
    market: jobs.JobsReport
    evicted: int


def full_sync(device: Device, *, wait: bool = False, progress: Progress = silently) -> FullSync:
    """The market's problems are logged as warnings, and fail nothing."""
    memories = sync(device, wait=wait, progress=progress)
    market = jobs.run(device, patient=wait, progress=progress)
    for problem in market.problems:
        log.warning("%s", problem)
    return FullSync(memories, market, make_room(device))
