"""Editing the two core blocks. One form holds both, so that saving one cannot lose the other."""

from typing import Annotated, NamedTuple

from fastapi import APIRouter, Form, Request, Response

from lapel_edge.device import Device
from lapel_edge.journal.core import BLOCK_CHARACTERS, BLOCKS, lines_of
from lapel_edge.manage.core_edits import edit_block
from lapel_edge.ui.state import TheDevice
from lapel_shared.errors import LapelError
from lapel_shared.memory import Block
from lapel_shared.text.display import count
from lapel_shared.web.pages import redirect, render

router = APIRouter(prefix="/core")


class Draft(NamedTuple):
    text: str
    base: str  # tells which state of the block the text was edited from
    problem: str = ""
    meanwhile: str = ""  # the block, if it has changed under the editor


@router.get("")
def blocks(request: Request, device: TheDevice) -> Response:
    return _page(request, device, {})


@router.post("")
def save(
    request: Request,
    device: TheDevice,
    human_base: Annotated[str, Form()],
    persona_base: Annotated[str, Form()],
    human: Annotated[str, Form()] = "",
    persona: Annotated[str, Form()] = "",
) -> Response:
    sent: dict[Block, Draft] = {
        "human": Draft(human, human_base),
        "persona": Draft(persona, persona_base),
    }
    unsaved: dict[Block, Draft] = {}
    archived = 0
    for block, (text, base, *_) in sent.items():
        held = _held(device, block)
        if _mark(device, text) in (base, held.base):
            continue
        if base != held.base:  # saving would forget, unseen, what was learnt meanwhile
            problem = "This block changed while you were editing. Save again to replace it."
            unsaved[block] = Draft(text, held.base, problem, held.text)
            continue
        try:
            archived += edit_block(device, block, text, replace=True).archived
        except LapelError as error:
            unsaved[block] = Draft(text, base, str(error))
    left = f" A block reached 90%, so {count(archived, 'line')} left it, and can still be searched."
    if unsaved:
        return _page(request, device, unsaved, left * bool(archived))
    return redirect(request, "/core", "Saved." + left * bool(archived))


def _page(
    request: Request, device: Device, unsaved: dict[Block, Draft], aside: str = ""
) -> Response:
    drafts = {block: unsaved.get(block) or _held(device, block) for block in BLOCKS}
    values = {"drafts": drafts, "most": BLOCK_CHARACTERS, "aside": aside}
    return render(request, "core.html", status=400 if unsaved else 200, **values)


def _held(device: Device, block: Block) -> Draft:
    text = "\n".join(line.text for line in lines_of(device.store, block))
    return Draft(text, _mark(device, text))


def _mark(device: Device, text: str) -> str:
    return device.digest("\n".join(text.strip().splitlines()).encode(errors="replace")).hex()
