"""How long an answer takes. What is compared takes turns, so that noise falls on both alike."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

from lapel_edge.device import Device
from lapel_edge.dialogue import asking
from lapel_edge.senses.voice import sound_card
from lapel_edge.senses.voice.hearing import Transcriber
from lapel_edge.senses.voice.sound import decode
from lapel_edge.tools.bench.diaries import Diary, Question, take
from lapel_shared.errors import LapelError
from lapel_shared.system.progress import Progress

_COLD_RUNS = 9
_COUNTING = ("count", "sum")
_THIS_INSTALL = (sys.executable, "-c", "from lapel_edge.cli import main; main()")

Row = dict[str, Any]
Pair = tuple[float, float]  # seconds, and those of what it is compared with


def warm_answers(diary: Diary, folder: Path, progress: Progress) -> list[Row]:
    """Each question is spoken by espeak-ng and transcribed, and its written words are answered."""
    pairs, wave = [], folder / "question.wav"
    with (
        _device_with(diary, 1, folder, progress) as device,
        progress("Hearing and answering", len(diary.questions)) as advance,
    ):
        transcriber = Transcriber(device.settings.voice)
        transcriber.load()
        _warm(device, diary)
        for asked in diary.questions:
            voice = sound_card.start(["espeak-ng", "-w", str(wave), "--stdin"], "espeak-ng")
            voice.communicate(asked.question.encode())
            hearing = _seconds(partial(transcriber.transcribe, np.concatenate(list(decode(wave)))))
            pairs.append((_answering(device, asked), hearing))
            advance(1)
    return [_compared("A warm answer, against transcribing its question", pairs)]


def growth(diary: Diary, folder: Path, progress: Progress) -> list[Row]:
    pairs: dict[str, list[Pair]] = {"An answer": [], "A count": []}
    with (
        _device_with(diary, 1, folder, progress) as small,
        _device_with(diary, 10, folder, progress) as large,
        progress("Answering from both", len(diary.questions)) as advance,
    ):
        _warm(small, diary)
        _warm(large, diary)
        for number, asked in enumerate(diary.questions):
            # Whichever is asked second may find a model's work already done.
            took = {each: _answering(each, asked) for each in (large, small)[:: (-1) ** number]}
            counts = any(word in asked.kind for word in _COUNTING)
            pairs["A count" if counts else "An answer"].append((took[large], took[small]))
            advance(1)
    sizes = f"from {10 * len(diary.notes):,} notes, against {len(diary.notes):,}"
    return [_compared(f"{name} {sizes}", each) for name, each in pairs.items() if each]


def cold_answers(diary: Diary, other: Path, folder: Path, progress: Progress) -> list[Row]:
    """`other` is another install's `lapel`. Each install stores the diary for itself."""
    with _device_with(diary, 1, folder, progress) as device:
        ours = partial(_run, _THIS_INSTALL, device.home)
    theirs = _install_with(diary, other, folder, progress)
    chosen = diary.questions[:: max(1, len(diary.questions) // _COLD_RUNS)][:_COLD_RUNS]
    pairs = []
    with progress("Asking from cold", len(chosen) + 1) as advance:
        for asked in (chosen[0], *chosen):  # the first brings the files into the system's cache
            words = ("ask", "--offline", "--now", asked.now.isoformat(), "--", asked.question)
            pairs.append((_seconds(partial(ours, *words)), _seconds(partial(theirs, *words))))
            advance(1)
    return [_compared("A cold `lapel ask`, against the other install's", pairs[1:])]


def _device_with(diary: Diary, times: int, folder: Path, progress: Progress) -> Device:
    """The diary, after as many copies of itself on earlier weeks as make it `times` as long."""
    home = folder / f"{diary.name}-{times}"
    device = diary.device_in(home)
    span = timedelta(weeks=(diary.notes[-1].at - diary.notes[0].at).days // 7 + 1)
    notes = [
        note.model_copy(update={"at": note.at - back * span})
        for back in reversed(range(times))
        for note in diary.notes
    ]
    held = device.db.get_state("bench_notes") or 0
    with progress(f"Storing {len(notes):,} notes", len(notes) - held) as advance:
        for number, note in enumerate(notes[held:], held + 1):
            take(device, note)
            with device.db.writing():
                device.db.set_state("bench_notes", number)
            advance(1)
    return device


def _install_with(
    diary: Diary, command: Path, folder: Path, progress: Progress
) -> Callable[..., None]:
    home = folder / f"{diary.name}-other"
    run, filled, heard = partial(_run, [str(command)], home), home / "filled", folder / "line.jsonl"
    if filled.exists() and filled.read_text() == str(command):
        return run
    shutil.rmtree(home, ignore_errors=True)
    with progress("Storing the notes in the other install", len(diary.notes)) as advance:
        for note in diary.notes:
            at = note.at.isoformat()
            if note.speaker:
                line = {"id": at, "time": at, "speaker": note.speaker, "text": note.text}
                heard.write_text(json.dumps(line) + "\n")
                run("add", str(heard))
            else:
                run("remember", "--at", at, "--", note.text)
            advance(1)
    home.mkdir(exist_ok=True)
    filled.write_text(str(command))
    return run


def _run(command: Sequence[str], home: Path, *words: str) -> None:
    environment = os.environ | {"LAPEL_HOME": str(home)}
    done = subprocess.run([*command, *words], env=environment, capture_output=True, text=True)
    if done.returncode:
        raise LapelError(f"`lapel {words[0]}` failed on {home}. {done.stderr.strip()}")


def _warm(device: Device, diary: Diary) -> None:
    judges = device.judges()
    judges.verdict("It rained.", "It was wet.")
    judges.read("What fell?", "Rain fell.")
    asking.ask(device, "Where are the keys?", now=diary.questions[0].now, offline=True)


def _answering(device: Device, asked: Question) -> float:
    return _seconds(partial(asking.ask, device, asked.question, now=asked.now, offline=True))


def _seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def _compared(measure: str, pairs: Sequence[Pair]) -> Row:
    """Medians, and beside them the slow end, where the counts are."""
    ours, theirs = zip(*pairs, strict=True)
    return {
        "measure": measure,
        "questions": len(pairs),
        "seconds": round(median(ours), 3),
        "against": round(median(theirs), 3),
        "ratio": round(median(ours) / median(theirs), 2),
        "p90_seconds": round(float(np.percentile(ours, 90)), 3),
        "p90_against": round(float(np.percentile(theirs, 90)), 3),
    }
