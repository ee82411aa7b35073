"""Chat. The conversation lives in the page, and nowhere else."""

import json
from collections import deque
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import StreamingResponse

from lapel_cloud.dashboard.account import Account
from lapel_cloud.userdata.catalogue import Catalogue
from lapel_cloud.userdata.chat import converse
from lapel_shared.errors import BadInput
from lapel_shared.system.files import tidied
from lapel_shared.web.pages import fragment, render
from lapel_shared.web.site import limit_attempts

_LONGEST_QUESTION = 2000
_TURNS_KEPT = 8
_STREAM = "application/x-ndjson"

router = APIRouter()


@router.get("/chat")
def begin(request: Request, account: Account) -> Response:
    with account.store() as store:
        is_empty = not any(Catalogue(store).counts().values())
    return render(request, "chat.html", model=_model_of(account), is_empty=is_empty)


@router.post("/chat")
def ask(
    request: Request,
    account: Account,
    question: Annotated[str, Form(max_length=_LONGEST_QUESTION)],
    dialogue: Annotated[list[str], Form(default_factory=list)],
) -> Response:
    """To the page's script, a line of JSON each time the answer grows; otherwise a whole page."""
    if not (question := tidied(question)):
        raise BadInput("The question is empty. Type what you want to know.")
    limit_attempts(request.app.state.questions, account.user)
    dialogue = [tidied(each[:_LONGEST_QUESTION]) for each in dialogue[-_TURNS_KEPT:]]
    turns = converse(account.cloud, account.user, question, dialogue, account.now())
    if request.headers.get("accept") != _STREAM:
        (turn,) = deque(turns, maxlen=1)
        return render(request, "chat.html", model=_model_of(account), turn=turn, dialogue=dialogue)
    lines = (json.dumps(fragment(request, "turn.html", turn=turn)) + "\n" for turn in turns)
    return StreamingResponse(lines, media_type=_STREAM, headers={"X-Accel-Buffering": "no"})


def _model_of(account: Account) -> str:
    return account.cloud.provider.model if account.cloud.provider else ""
