"""Asking, with follow-ups and the orders that `lapel chat` takes."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from lapel_edge.device import Device
from lapel_edge.sharing.packs.records import installed
from lapel_edge.ui.chat import Chat
from lapel_edge.ui.showing import citations, page
from lapel_edge.ui.state import TheDevice, TheVisit, Visit
from lapel_shared.errors import LapelError
from lapel_shared.system.files import storable
from lapel_shared.web.pages import redirect

router = APIRouter()

_MOST_CHARACTERS = 2000


@router.get("/")
def conversation(request: Request, device: TheDevice, visit: TheVisit) -> Response:
    return _page(request, device, visit)


@router.post("/ask")
def ask(
    request: Request,
    device: TheDevice,
    visit: TheVisit,
    question: Annotated[str, Form(max_length=_MOST_CHARACTERS)] = "",
) -> Response:
    try:
        if question := storable(question):
            visit.chat.say(question)
    except LapelError as error:
        visit.problem = str(error)
        return _page(request, device, visit, typed=question)
    return redirect(request, "/#latest")


@router.post("/ask/clear")
def clear(request: Request, device: TheDevice, visit: TheVisit) -> Response:
    visit.chat = Chat(device)
    return redirect(request, "/")


def _page(request: Request, device: Device, visit: Visit, typed: str | None = None) -> Response:
    turns = [
        (turn, citations(device, turn.sources, turn.from_packs)) for turn in visit.chat.turns()
    ]
    has_memories = any(device.store.counts().values()) or bool(installed(device))
    values = {"turns": turns, "has_memories": has_memories, "most": _MOST_CHARACTERS}
    return page(request, device, visit, "ask.html", typed=typed, **values)
