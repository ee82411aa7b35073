"""Diaries: notes, and questions that are each asked at their own time, of the notes until then."""

import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

from pydantic import AwareDatetime, BaseModel, ValidationError

from lapel_edge.device import Device
from lapel_edge.dialogue import asking
from lapel_edge.intake.notes import remember
from lapel_edge.intake.recorder import index_new_memories
from lapel_edge.intake.report import AddReport
from lapel_edge.intake.transcripts import Line, record_lines
from lapel_shared.errors import BadInput
from lapel_shared.system.progress import Progress

_LONGEST_ANSWER = 240  # characters: a heap of notes could match by accident, and is no answer


class Note(BaseModel):
    at: AwareDatetime
    text: str
    speaker: str = ""  # only on what another person was heard to say


class Question(BaseModel):
    question: str
    now: AwareDatetime
    kind: str
    accept: re.Pattern[str] | None  # None: the notes hold no answer
    reject: re.Pattern[str] | None = None

    def is_met_by(self, answer: str | None) -> bool:
        if not (self.accept and answer):
            return not (self.accept or answer)
        stale = self.reject and re.search(self.reject.pattern, answer, re.I)
        fits = re.search(self.accept.pattern, answer, re.I) and len(answer) <= _LONGEST_ANSWER
        return bool(fits and not stale)


class Diary(NamedTuple):
    name: str
    notes: list[Note]  # oldest first, as are the questions
    questions: list[Question]

    def device_in(self, home: Path) -> Device:
        device = Device(home)
        device.zone = self.notes[0].at.tzinfo or device.zone
        return device


Row = TypeVar("Row", Note, Question)


def diaries_in(data: Path) -> list[Path]:
    return sorted(path.parent for path in data.glob("diaries/*/questions.jsonl"))


def read_diary(folder: Path) -> Diary:
    notes, asked = _rows(folder / "notes.jsonl", Note), _rows(folder / "questions.jsonl", Question)
    notes.sort(key=lambda note: note.at)
    return Diary(folder.resolve().name, notes, sorted(asked, key=lambda each: each.now))


def take(device: Device, note: Note) -> None:
    if not note.speaker:
        remember(device, note.text, note.at)
        return
    line = Line(note.at.isoformat(), note.at, note.speaker, note.text)
    for _ in record_lines(device, [line], note.at, AddReport()):
        index_new_memories(device)


def marks(diary: Diary, progress: Progress) -> Iterator[tuple[str, bool]]:
    """The store is never kept, since the early questions must not see the later notes."""
    waiting, name = diary.notes[::-1], f"Diary {diary.name}"
    with (
        TemporaryDirectory(prefix="lapel-bench-") as home,
        diary.device_in(Path(home)) as device,
        progress(name, len(diary.questions)) as advance,
    ):
        for asked in diary.questions:
            while waiting and waiting[-1].at <= asked.now:
                take(device, waiting.pop())
            answer = asking.ask(device, asked.question, now=asked.now, offline=True).answer
            right = asked.is_met_by(answer)
            if asked.accept:
                yield f"{name}: answerable, right", right
                yield f"{name}: answerable, wrong", bool(answer) and not right
            else:
                yield f"{name}: unanswerable, refused", right
            yield f"{name}, by kind: {asked.kind}", right
            advance(1)


def _rows(path: Path, row: type[Row]) -> list[Row]:
    rows = []
    try:
        for number, line in enumerate(path.read_bytes().splitlines(), 1):
            try:
                rows += [row.model_validate_json(line)] if line.strip() else []
            except ValidationError as error:
                fault = error.errors()[0]
                field = "".join(f"{name}: " for name in fault["loc"])
                raise BadInput(f"{path}, line {number}: {field}{fault['msg']}.") from None
    except OSError as error:
        raise BadInput(
            f"{path} cannot be read ({error.strerror}). Name a diary's folder."
        ) from None
    if not rows:
        raise BadInput(f"{path} is empty. See docs/reference/benchmarks.md.")
    return rows
