"""Gathering for a pack on the device, where a query may hold a secret and text may be evicted."""

from collections.abc import Iterable
from datetime import datetime

from lapel_edge.device import Device
from lapel_edge.intake.recorder import index_new_memories
from lapel_edge.sync import archive
from lapel_shared.memory import Memory, MemoryType, Procedural, Resource, Semantic
from lapel_shared.packs.gathering import DEFAULT_LIMIT, DEFAULT_TYPES, gather
from lapel_shared.packs.request import read_request
from lapel_shared.system.clock import parse_end, parse_time


def select(
    device: Device,
    query: str,
    *,
    types: Iterable[MemoryType] = DEFAULT_TYPES,
    since: str | None = None,
    until: str | None = None,
    limit: int = DEFAULT_LIMIT,
    without: Iterable[str] = (),
    now: datetime | None = None,
) -> list[Memory]:
    """`since` and `until` are as typed. A day given as `until` counts in full."""
    archive.bring_back_matches(device, device.guard.screen_question(query))
    index_new_memories(device)
    return gather(
        device.store,
        query,
        now=now or device.now(),
        types=types,
        since=parse_time(since, device.zone) if since else None,
        until=parse_end(until, device.zone) if until else None,
        limit=limit,
        without=without,
    )


def title_for(device: Device, query: str, first: Memory) -> str:
    """The query, without the ids and times that it was asked for by; else the first memory's."""
    if asked := read_request(device.store, query, device.now()).title:
        return asked[0].upper() + asked[1:]
    match first.body:
        case Procedural(goal=title) | Resource(title=title) | Semantic(name=title) if title:
            return title
    return "Memories"
