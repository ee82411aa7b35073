"""The offline answerer on diaries, receipts, LoCoMo and MemDaily's Chinese, and its speed."""

import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from lapel_edge.device import Device
from lapel_edge.dialogue import asking
from lapel_edge.intake.files import add_files
from lapel_edge.settings import Settings
from lapel_edge.tools.bench import datasets, diaries
from lapel_shared.errors import BadInput
from lapel_shared.language.en.words import MONTHS
from lapel_shared.language.when import Span, find_spans
from lapel_shared.meaning.judges import Size, judges
from lapel_shared.models import hub
from lapel_shared.system.progress import Progress, silently

_VARIABLE = "LAPEL_ANSWER_MODELS"
_MEMDAILY_USERS = 40  # of each of its two sets
_NAMES_A_YEAR = re.compile(r"\b(?:19|20)\d\d\b")

Mark = tuple[str, bool]  # a measure, and whether one question counts towards it


def measure(
    data: Path,
    parts: Sequence[str],
    kept: Path | None,
    progress: Progress = silently,
    *,
    models: Size | None = None,
    folders: Sequence[Path] = (),
    against: Path | None = None,
) -> dict[str, Any]:
    """`folders` are the diaries to use in place of those in `data`. The first is the one timed."""
    folders = folders or diaries.diaries_in(data)
    parts = parts or ("receipts", "locomo", "memdaily", *["diaries"] * bool(folders))
    if ("cold" in parts) != bool(against):
        raise BadInput("Give --only cold and --against, another install's lapel, together.")
    timed = [part for part in ("warm", "growth", "cold") if part in parts]
    if not folders and (timed or "diaries" in parts):
        raise BadInput(f"{data} has no diaries/*/questions.jsonl. Name a folder with --diary.")
    wanted = folders if "diaries" in parts else folders[: bool(timed)]
    books = [diaries.read_diary(each) for each in wanted]
    marks: dict[str, list[bool]] = defaultdict(list)
    with _answering_with(models) as size, datasets.workspace(kept) as folder:
        runs = {
            "receipts": _receipts(data, folder, progress),
            "locomo": _locomo(data, folder, progress),
            "memdaily": _memdaily(data, folder, progress),
            "diaries": (mark for book in books for mark in diaries.marks(book, progress)),
        }
        for name, mark in (mark for part in runs if part in parts for mark in runs[part]):
            marks[name].append(mark)
        speed = [row for part in timed for row in _timed(part, books[0], against, folder, progress)]
    counted = [
        {"measure": name, "count": sum(each), "of": len(each)}
        for name, each in sorted(marks.items())
    ]
    return {"models": size, "measures": counted, "speed": speed}


def _timed(
    part: str, diary: diaries.Diary, against: Path | None, folder: Path, progress: Progress
) -> list[dict[str, Any]]:
    from lapel_edge.tools.bench import answer_speed

    if against and part == "cold":
        return answer_speed.cold_answers(diary, against, folder, progress)
    run = answer_speed.warm_answers if part == "warm" else answer_speed.growth
    return run(diary, folder, progress)


@contextmanager
def _answering_with(size: Size | None) -> Iterator[Size]:
    """Here and in child processes. All are fetched first, or smaller ones would stand in."""
    before = os.environ.get(_VARIABLE, "")
    os.environ[_VARIABLE] = size or judges(Settings().answer_models).size
    try:
        for model in judges().models:
            hub.fetch(model)
        yield judges().size
    finally:
        os.environ[_VARIABLE] = before


def same_time(answer: str, label: str) -> bool:
    """Whether an answer's time overlaps the label's, and is no vaguer than it or than a week."""
    given, wanted = _first_span(answer), _labelled_span(label)
    if not (given and wanted):
        return False
    widest = max(wanted.end - wanted.start, timedelta(days=7)) + timedelta(days=1)
    overlap = given.start < wanted.end and wanted.start < given.end
    return overlap and given.end - given.start <= widest


def _receipts(data: Path, folder: Path, progress: Progress) -> Iterator[Mark]:
    labels = _read(data / "labels/receipts.json")
    shops = Counter(label["company"] for label in labels.values())
    with Device(folder / "receipts") as device:
        if not device.db.get_state("bench_filled"):
            add_files(device, [data / "receipts"], progress=progress)
            with device.db.writing():
                device.db.set_state("bench_filled", True)
        for label in (label for label in labels.values() if shops[label["company"]] == 1):
            reply = asking.ask(device, f"How much did I pay at {label['company']}?")
            paid, total = (
                re.search(r"\d+\.\d+", text) for text in (reply.answer or "", label["total"])
            )
            yield (
                "Receipts: total right",
                bool(paid and total and float(paid[0]) == float(total[0])),
            )


def _locomo(data: Path, folder: Path, progress: Progress) -> Iterator[Mark]:
    samples = _read(data / "conversations/locomo10.json")
    for number, (corpus, sample) in enumerate(zip(datasets.locomo(data), samples, strict=True)):
        half = "LoCoMo, " + ("tuning" if number < datasets.TUNING_CONVERSATIONS else "held out")
        unanswerable = [each["question"] for each in sample["qa"] if each["category"] == 5]
        with (
            datasets.device_with(corpus, folder) as device,
            progress(corpus.name, len(corpus.questions) + len(unanswerable)) as advance,
        ):
            for question in corpus.questions:
                reply = asking.ask(device, question.text, now=question.asked)
                yield f"{half}: categories 1 to 4 refused", reply.answer is None
                if reply.answer:
                    yield f"{half}: answers that cite the evidence", _cites(reply, question)
                dated = question.category == "2" and _NAMES_A_YEAR.search(question.answer)
                if dated and question.text.startswith("When"):
                    right = same_time(reply.answer or "", question.answer)
                    yield f"{half}: category 2 dates right", right
                advance(1)
            for text in unanswerable:
                reply = asking.ask(device, text, now=corpus.questions[0].asked)
                yield f"{half}: category 5 refused", reply.answer is None
                advance(1)


def _memdaily(data: Path, folder: Path, progress: Progress) -> Iterator[Mark]:
    for part in ("events", "roles"):
        users = datasets.memdaily(data, part)[-_MEMDAILY_USERS:]
        with progress(f"MemDaily {part}", len(users)) as advance:
            for user in users:
                with datasets.device_with(user, folder) as device:
                    for question in user.questions:
                        reply = asking.ask(device, question.text, now=question.asked)
                        yield "MemDaily: refused", reply.answer is None
                        yield "MemDaily: answered from the evidence", _cites(reply, question)
                advance(1)


def _cites(reply: asking.Reply, question: datasets.Question) -> bool:
    return any(question.evidence.intersection(memory.refs) for memory in reply.sources)


def _first_span(text: str) -> Span | None:
    """The time that a text opens with, not the time of the source that follows it."""
    text = re.split(r"[.:] ", text)[0]
    year = re.fullmatch(r"\D{0,8}(\d{4})\W*", text)
    if year and not any(month in text for month in MONTHS):
        text = f"in {year[1]}"
    spans = find_spans(text, datetime(2100, 1, 1, tzinfo=UTC))
    if week := spans and re.search(r"(?i)\bweek(end)? of\b", text):
        start = spans[0].start
        return Span(start, start + timedelta(days=2 if week[1] else 7), "week")
    return spans[0] if spans else None


def _labelled_span(label: str) -> Span | None:
    """Labels count from the day of the talk: "the Friday before 15 July 2023"."""
    label = re.sub(r"(?<=\d)(?=[A-Z])|(?<=[a-z])[.,](?=\d)", " ", label)
    counted = re.match(r"(?i)(the |an? )?(.+?) (before|after) (.*\d{4})", label)
    if not counted or not (anchor := _first_span(counted[4])):
        return _first_span(label)
    unit, back = counted[2].lower(), counted[3].lower() == "before"
    if " " in unit and not unit.startswith("last"):
        phrase = f"{unit} ago" if back else f"in {unit}"
    else:
        phrase = f"{'last' if back else 'next'} {unit.removeprefix('last ')}"
    return next(iter(find_spans(phrase, anchor.start)), None)


def _read(path: Path) -> Any:
    try:
        return json.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError):
        raise BadInput(
            f"{path} is missing or is not JSON. See docs/reference/benchmarks.md."
        ) from None
