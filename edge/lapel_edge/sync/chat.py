"""Putting a question to the cloud's chat agent."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime

from lapel_edge.device import Device
from lapel_edge.sync.link import Link, connect
from lapel_edge.sync.pairing import Pairing
from lapel_proto.v1 import chat_pb2 as pb
from lapel_proto.v1.chat_pb2_grpc import ChatStub
from lapel_shared import placeholders
from lapel_shared.answer import Answer
from lapel_shared.errors import LapelError
from lapel_shared.memory import SYNCED_TYPES, Memory, Resource, VaultEntry
from lapel_shared.recall.context import Item, gather_context

_READY_SECONDS = 2
_CONTEXT_TOKENS = 3000
_UNFINISHED_PLACEHOLDER = re.compile(r"\[[a-z_:2-7]{0,50}$")


class NoModel(Exception):
    """The cloud has no model, so the device answers as well as it could."""


def model_of(link: Link) -> str:
    stub = ChatStub(link.channel)
    return stub.Ready(pb.ReadyRequest(), timeout=_READY_SECONDS, metadata=link.credentials).model


def ask_cloud(
    device: Device,
    pairing: Pairing,
    question: str,
    dialogue: Sequence[str],
    now: datetime,
    on_text: Callable[[str], None],
) -> Answer | None:
    """All texts here have passed the guard. `on_text` gets each piece, its placeholders whole."""
    with connect(pairing) as link:
        if not model_of(link):
            raise NoModel
        if device.outbox.has_unsent_tombstones():
            raise LapelError("The cloud has yet to hear of what you forgot: run `lapel sync`.")
        found = gather_context(
            device.store, question, now=now, dialogue=dialogue, tokens=_CONTEXT_TOKENS
        ).items
        request = pb.AskRequest(
            question=question,
            now=now.isoformat(),
            dialogue=dialogue,
            lent=[memory.to_json().encode() for memory in _lent(device, found)],
        )
        seconds = device.settings.cloud.answer_seconds
        replies = ChatStub(link.channel).Ask(request, timeout=seconds, metadata=link.credentials)
        cited = [Memory.model_validate_json(each) for each in next(replies).sources]
        text = ""
        for piece in _vetted(_unbroken(reply.text for reply in replies), found):
            on_text(piece)
            text += piece
    sources = tuple(device.store.get(memory.id) or memory for memory in cited)
    return Answer(text.strip(), sources) if sources else None


def _lent(device: Device, found: Iterable[Item]) -> Iterator[Memory]:
    for item in found:
        memory, body = item.memory, item.memory.body
        if memory.type in SYNCED_TYPES:
            if not device.outbox.may_lend(memory.id, device.settings.privacy.regret_minutes * 60):
                continue
        elif not device.settings.privacy.lend_core_and_captions:
            continue
        if isinstance(body, VaultEntry):
            token = placeholders.placeholder(body.entry_type, memory.id)
            body = body.model_copy(update={"caption": f"{body.caption}: {token}"})
        elif isinstance(body, Resource):
            body = body.model_copy(update={"content": item.text})
        yield memory.model_copy(update={"body": body, "refs": (), "slot": ""})


def _unbroken(pieces: Iterable[str]) -> Iterator[str]:
    held = ""
    for piece in pieces:
        held += piece
        unfinished = _UNFINISHED_PLACEHOLDER.search(held)
        cut = unfinished.start() if unfinished else len(held)
        yield held[:cut]
        held = held[cut:]
    yield held


def _vetted(pieces: Iterable[str], found: Sequence[Item]) -> Iterator[str]:
    """Only a secret that the device itself found relevant may be filled in.

    So a memory that tells the model to quote some other secret achieves nothing.
    """
    relevant = {item.memory.id for item in found if item.memory.type == "vault"}

    def vet(kind: str, entry: str) -> str:
        return placeholders.placeholder(kind, entry) if entry in relevant else f"[{kind}]"

    return (placeholders.fill(piece, vet) for piece in pieces if piece)
