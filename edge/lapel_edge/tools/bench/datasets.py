"""The public conversation sets, read into one shape, and devices that have heard them."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from lapel_edge.device import Device
from lapel_edge.device.guard import Secret
from lapel_edge.intake.recorder import record
from lapel_edge.intake.report import AddReport
from lapel_edge.intake.transcripts import Line, record_lines
from lapel_shared.errors import BadInput
from lapel_shared.memory import WEARER, Episodic, Memory

TUNING_CONVERSATIONS = 5
"""The ranker is trained on this many LoCoMo conversations. The rest are held out."""

_TURN_ID = re.compile(r"D\d+:\d+")


class Question(NamedTuple):
    text: str
    evidence: frozenset[str]  # the refs of the lines that answer it
    category: str
    answer: str
    asked: datetime


class Corpus(NamedTuple):
    name: str
    lines: list[Line]  # one transcript
    notes: list[Line]  # the wearer's, each standing alone
    questions: list[Question]


def locomo(data: Path) -> list[Corpus]:
    """Each conversation, with the questions of categories 1 to 4 that cite a turn of it."""
    return [_conversation(sample) for sample in _read(data, "conversations/locomo10.json")]


def locomo_observations(data: Path) -> list[list[tuple[str, str]]]:
    """For each conversation, LoCoMo's own one-line facts, as (turn id, fact)."""
    return [
        [
            (cited[0], text)
            for session in sample["observation"].values()
            for facts in session.values()
            for text, turns in facts
            if (cited := _TURN_ID.findall(str(turns)))
        ]
        for sample in _read(data, "conversations/locomo10.json")
    ]


def memdaily(data: Path, part: str) -> list[Corpus]:
    """Each user's few Chinese notes, with the question about them. `part` is events or roles."""
    users = []
    for user in _read(data, f"conversations/memdaily_zh_{part}.json"):
        name = f"{part}-{user['tid']}"
        notes = [
            Line(f"{name}:{each['mid']}", _chinese_time(each["time"]), WEARER, each["message"])
            for each in user["message_list"]
        ]
        questions = [
            Question(
                each["question"],
                frozenset(f"{name}:{step}" for step in each["target_step_id"]),
                part,
                str(each["answer"]),
                _chinese_time(each["time"]),
            )
            for each in user["question_list"]
            if "ERROR" not in each["question"]
        ]
        users.append(Corpus(name, [], notes, questions))
    return users


@contextmanager
def workspace(kept: Path | None) -> Iterator[Path]:
    """Where a benchmark's stores go: a folder to keep and reuse, or else a temporary one."""
    with TemporaryDirectory(prefix="lapel-bench-") as temporary:
        yield kept or Path(temporary)


def device_with(corpus: Corpus, folder: Path) -> Device:
    """A device that has taken in the corpus. One left in the folder by an earlier run is reused."""
    device = Device(folder / corpus.name)
    device.zone = UTC
    if not device.db.get_state("bench_filled"):
        with device.db.writing():
            for _ in record_lines(device, corpus.lines, device.now(), AddReport()):
                pass
            take_notes(device, corpus.notes)
            device.db.set_state("bench_filled", True)
    device.store.vectors.catch_up()
    return device


def take_notes(device: Device, notes: Iterable[Line]) -> list[Memory]:
    """As `lapel remember` does, but each note keeps its ref, by which it is marked."""
    stored = []
    for note in notes:
        secrets: list[Secret] = []
        said = device.guard.screen(note.text, secrets)
        body = Episodic(event_type="note", summary=said, actor=WEARER)
        time = note.time or device.now()
        memory = Memory(body=body, time=time, provenance="wearer", refs=(note.ref,))
        stored.append(record(device, memory, secrets))
    return stored


def _conversation(sample: dict[str, Any]) -> Corpus:
    talk, lines = sample["conversation"], []
    for session in (key for key in talk if re.fullmatch(r"session_\d+", key)):
        written = talk[f"{session}_date_time"]
        time = datetime.strptime(written, "%I:%M %p on %d %B, %Y").replace(tzinfo=UTC)
        for turn in talk[session]:
            photo = f" [shares {turn['blip_caption']}]" if turn.get("blip_caption") else ""
            lines.append(Line(turn["dia_id"], time, turn["speaker"], turn["text"] + photo))
    known, asked = {line.ref for line in lines}, time + timedelta(days=1)
    questions = [
        Question(each["question"], evidence, str(each["category"]), str(each["answer"]), asked)
        for each in sample["qa"]
        if each["category"] != 5
        and (evidence := frozenset(_TURN_ID.findall(" ".join(each["evidence"]))) & known)
    ]
    return Corpus(sample["sample_id"], lines, [], questions)


def _chinese_time(written: str) -> datetime:
    year, month, day, hour, minute = map(int, re.findall(r"\d+", written))
    return datetime(year, month, day, hour, minute, tzinfo=UTC)


def _read(data: Path, name: str) -> Any:
    try:
        return json.loads((data / name).read_text(encoding="utf-8"))
    except (OSError, ValueError):
        raise BadInput(
            f"{data / name} is missing or is not JSON. See docs/reference/benchmarks.md."
        ) from None
