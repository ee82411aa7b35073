"""Asking and searching."""

import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import lapel
from lapel import _convert
from lapel_edge.cli.common import (
    gist,
    memory_types,
    now_option,
    open_device,
    open_lapel,
    reveal_option,
    time_of,
)
from lapel_shared.console import terminal
from lapel_shared.errors import LapelError
from lapel_shared.memory import MemoryType
from lapel_shared.system.clock import spell_day, spell_time

if TYPE_CHECKING:
    from lapel_edge.device import Device
    from lapel_shared.recall import Method


@click.command()
@click.argument("question", nargs=-1)
@click.option("--audio", type=Path, metavar="FILE", help="A recording of the question.")
@now_option
@reveal_option
@click.option("--offline", is_flag=True, help="Answer on this device, without the cloud.")
@click.option("--as", "persona", metavar="PACK", help="Ask this installed pack's AI persona.")
def ask(
    question: tuple[str, ...],
    audio: Path | None,
    now: str | None,
    reveal: bool,
    offline: bool,
    persona: str | None,
) -> None:
    """Answer a question, and say which memories tell.

    Give - to read one question a line and print one JSON line for each.

    \b
    lapel ask "What was the email on the card I saw at the café?"
    lapel ask --reveal "What is my bike lock code?"
    lapel ask --audio question.wav
    lapel ask --as "Home coffee" "How do you brew coffee?"
    """
    if bool(question) == bool(audio):
        raise click.UsageError("Give either a question or --audio FILE.")
    device = open_device()
    memory = open_lapel(device)
    for each in [_heard(audio, device)] if audio else _queries(question):
        printer = _Printer(each)
        answer = memory.ask(
            each, now=now, reveal=reveal, offline=offline, on_text=printer, persona=persona
        )
        printer.finish(answer)


@click.command()
@now_option
@reveal_option
@click.option("--offline", is_flag=True, help="Answer on this device, without the cloud.")
def chat(now: str | None, reveal: bool, offline: bool) -> None:
    """Talk with your memory. End with Ctrl-D.

    \b
    > Where did I leave the keys?
    > Actually, they're in the red bowl
    > Remember that Mia's recital is on Friday
    > Forget the last ten minutes
    """
    from lapel_edge.dialogue.conversation import Conversation

    device = open_device()
    conversation, moment = Conversation(device, offline=offline), time_of(device, now)
    for line in _typed_lines():
        printer = _Printer(line)
        try:
            reply = conversation.say(line, reveal=reveal, now=moment, on_text=printer)
            printer.finish(_convert.answer(reply))
        except LapelError as error:
            terminal.warn(str(error))


def _heard(audio: Path, device: "Device") -> str:
    from lapel_edge.senses.voice.hearing import Transcriber
    from lapel_edge.senses.voice.sound import decode

    transcriber = Transcriber(device.settings.voice)
    question = " ".join(said.text for said in transcriber.follow(decode(audio)))
    transcriber.release()
    if not question:
        terminal.warn(f"No speech was heard in {audio.name}.")
    elif not terminal.wants_json():
        terminal.say(f"> {question}", dim=True)
    return question


def _typed_lines() -> Iterator[str]:
    interactive = sys.stdin.isatty() and not terminal.wants_json()
    if interactive:
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401  (gives input() line editing; no history file is kept)
    with contextlib.suppress(EOFError, KeyboardInterrupt):
        while (line := input("> " if interactive else "").strip()) not in ("exit", "quit"):
            yield from [line] if line else []


class _Printer:
    """Prints an answer as it streams in, or whole if it did not."""

    def __init__(self, question: str) -> None:
        self._question, self._streamed = question, False

    def __call__(self, piece: str) -> None:
        if sys.stdout.isatty() and not terminal.wants_json():
            terminal.say(piece, bold=True, nl=False)
            self._streamed = True

    def finish(self, answer: lapel.Answer) -> None:
        from lapel_edge.dialogue.asking import refusal_of

        near = answer.closest
        if self._streamed:
            terminal.say()
        if answer.notice:
            terminal.warn(answer.notice)
        if terminal.wants_json():
            told: dict[str, object] = {
                "answer": answer.text,
                "sources": [source.id for source in answer.sources],
                "closest": near and {"text": near.text, "sources": [s.id for s in near.sources]},
            }
            authors = {source.id: source.author for source in answer.sources if source.author}
            told |= _given(asks=answer.asks, authors=authors)
            terminal.print_json(told | _given(persona=answer.persona, notice=answer.notice))
            return
        if not (self._streamed and answer.by == "cloud"):
            label = f"{answer.persona}: " if answer.persona else ""
            refusal = label + refusal_of(self._question, (near and near.text) or "")
            terminal.say(answer.text or answer.asks or refusal, bold=True)
        for source in (near or answer).sources:
            where = "".join(f", {ref}" for ref in source.refs[:1])
            where += f", from a pack by {source.author}" if source.author else ""
            where += ", private" * source.private
            when = (spell_day if source.author else spell_time)(source.time)  # a pack has no hours
            terminal.say(f"  {source.id}  {source.type}, {when}{where}", dim=True)


@click.command()
@click.argument("query", nargs=-1, required=True)
@click.option("-n", "limit", type=click.IntRange(1), default=10, help="How many hits.  [10]")
@click.option("--type", "memory_type", type=memory_types, help="Search only this type.")
@click.option(
    "--method",
    type=click.Choice(["hybrid", "embedding", "bm25", "string"], case_sensitive=False),
    default="hybrid",
    help="Meaning and words together (the default), meaning, words, or the exact text.",
)
@now_option
def search(
    query: tuple[str, ...],
    limit: int,
    memory_type: MemoryType | None,
    method: "Method",
    now: str | None,
) -> None:
    """List the memories that best match a query.

    Give - to read one query a line and print one JSON line for each.

    \b
    lapel search "battery life" -n 5
    lapel search "O'Neil" --method string
    """
    memory = open_lapel()
    for each in _queries(query):
        hits = memory.search(each, limit=limit, type=memory_type, method=method, now=now)
        terminal.report_table(
            {"hits": [_as_json(hit) for hit in hits]},
            ["id", "when", "type", "memory"],
            ([h.id, f"{h.time:%Y-%m-%d %H:%M}", h.type, gist(h, h.passage)] for h in hits),
            empty="Nothing matches.",
        )


def _as_json(hit: lapel.Hit) -> dict[str, Any]:
    return {
        "id": hit.id,
        "type": hit.type,
        "text": hit.text,
        "time": hit.time.isoformat(),
        "score": round(hit.score, 4),
        "refs": hit.refs,
        "speaker": hit.speaker,
        "provenance": hit.provenance,
    } | _given(author=hit.author, private=hit.private)


def _given(**fields: object) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value}


@click.command()
@click.argument("question", nargs=-1, required=True)
@click.option("--tokens", type=click.IntRange(1), default=1500, help="The most to print.  [1500]")
@click.option(
    "--said", multiple=True, metavar="TEXT", help="An earlier turn, oldest first. Repeatable."
)
@now_option
def context(question: tuple[str, ...], tokens: int, said: tuple[str, ...], now: str | None) -> None:
    """Print what another assistant should know to answer a question.

    The best memories of each type come tagged with their type and source, ready to paste into a
    prompt. Vault values are never included.

    \b
    lapel context "What should I cook for Mia?"
    lapel context --said "Tell me about Mia" "Where does she work?"
    """
    memory = open_lapel()
    for each in _queries(question):
        found = memory.context(each, dialogue=said, tokens=tokens, now=now)
        memories = [
            {"id": m.id, "type": m.type, "text": m.text} | _given(author=m.author)
            for m in found.memories
        ]
        terminal.report(
            {"topic": found.topic, "context": found.text, "memories": memories}, found.text
        )


def _queries(words: tuple[str, ...]) -> Iterator[str]:
    if words != ("-",):
        yield " ".join(words)
        return
    click.get_current_context().meta["json"] = True
    for line in sys.stdin.buffer:
        yield line.decode("utf-8-sig", errors="replace").strip()
