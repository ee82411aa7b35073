"""What routes are handed: the device, one request at a time, and the browser's visit."""

import asyncio
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request

from lapel_edge.device import Device
from lapel_edge.ui.chat import Chat
from lapel_shared.allowance import Allowance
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
class Desk:
    pages: Device
    errands: Device  # pairing and syncing wait on the network, and must not hold up a pause
    guesses: Allowance = field(default_factory=lambda: Allowance(_GUESSES_PER_MINUTE))
    visits: dict[str, Visit] = field(default_factory=dict)
    pages_turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    errands_turn: asyncio.Lock = field(default_factory=asyncio.Lock)


# These are async so that a request which waits for its turn holds no worker thread.
async def _device(request: Request) -> AsyncIterator[Device]:
    desk: Desk = request.app.state.desk
    async with desk.pages_turn:
        yield desk.pages


async def _errand(request: Request) -> AsyncIterator[Device]:
    desk: Desk = request.app.state.desk
    async with desk.errands_turn:
        yield desk.errands


async def _visit(request: Request, visitor: SignedIn) -> Visit:
    desk: Desk = request.app.state.desk
    now = time.monotonic()
    desk.visits = {who: v for who, v in desk.visits.items() if now - v.seen < _VISIT_SECONDS}
    visit = desk.visits.setdefault(visitor.id, Visit(Chat(desk.pages)))
    visit.seen = now
    return visit


TheDevice = Annotated[Device, Depends(_device)]
OnAnErrand = Annotated[Device, Depends(_errand)]
TheVisit = Annotated[Visit, Depends(_visit)]
