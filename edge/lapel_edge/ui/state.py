"""What routes are handed: the device, one request at a time, and the browser's visit."""

import asyncio
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request

from lapel_edge.device import Device
from lapel_edge.ui.chat import Chat
from lapel_shared.system.rate_limit import RateLimit
from lapel_shared.web.visitors import SignedIn

_VISIT_SECONDS = 30 * 60
_GUESSES_PER_MINUTE = 5  # at the passphrase


@dataclass
class Visit:
    """What one page leaves for the next. It is kept in memory, so no URL or cookie carries it."""

    chat: Chat
    search: str = ""
    to_reveal: str = ""  # the entry whose high value the next page shows
    problem: str = ""  # for the next page
    seen: float = 0


@dataclass
class UiState:
    pages: Device
    network: Device  # pairing and syncing wait on the network, and must not hold up a pause
    guesses: RateLimit = field(default_factory=lambda: RateLimit(_GUESSES_PER_MINUTE))
    visits: dict[str, Visit] = field(default_factory=dict)
    pages_turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    network_turn: asyncio.Lock = field(default_factory=asyncio.Lock)


# These are async so that a request which waits for its turn holds no worker thread.
async def _device(request: Request) -> AsyncIterator[Device]:
    ui: UiState = request.app.state.ui
    async with ui.pages_turn:
        yield ui.pages


async def _network_device(request: Request) -> AsyncIterator[Device]:
    ui: UiState = request.app.state.ui
    async with ui.network_turn:
        yield ui.network


async def _visit(request: Request, visitor: SignedIn) -> Visit:
    ui: UiState = request.app.state.ui
    now = time.monotonic()
    ui.visits = {who: v for who, v in ui.visits.items() if now - v.seen < _VISIT_SECONDS}
    visit = ui.visits.setdefault(visitor.id, Visit(Chat(ui.pages)))
    visit.seen = now
    return visit


TheDevice = Annotated[Device, Depends(_device)]
NetworkDevice = Annotated[Device, Depends(_network_device)]
TheVisit = Annotated[Visit, Depends(_visit)]
