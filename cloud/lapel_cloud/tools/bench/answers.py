"""LoCoMo from end to end: a model organises each conversation, answers, and judges the answers."""

import json
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from lapel_cloud.agents.model import Model, Shown, prompt
from lapel_cloud.cloud import Cloud
from lapel_cloud.settings import Settings
from lapel_cloud.tools.bench.local_cloud import DeviceProcess, bench_cloud
from lapel_shared.errors import LapelError
from lapel_shared.system.progress import Progress

_QUESTIONS_PER_SAVE = 10
_UNANSWERABLE = 5  # the category that published scores leave out


class Verdict(BaseModel):
    reason: str
    correct: bool


def bench_answers(
    data: Path, folder: Path, settings: Settings, conversations: int, progress: Progress
) -> dict[str, Any]:
    """Verdicts are appended to a file in `folder`, and a second run goes on from there."""
    samples = json.loads((data / "conversations" / "locomo10.json").read_bytes())[:conversations]
    with bench_cloud(folder, settings) as cloud:
        if not cloud.provider:
            raise LapelError("This benchmark needs a model. Set GEMINI_API_KEY, or model.provider.")
        results = folder / "verdicts.jsonl"
        for number, sample in enumerate(samples):
            _examine(cloud, f"locomo{number}", sample, results, progress)
        marks = defaultdict(list)
        for verdict in _saved(results):
            for group in ("all", f"category {verdict['category']}"):
                marks[group].append(verdict["correct"])
        scores = {name: {"right": sum(m), "of": len(m)} for name, m in sorted(marks.items())}
        return {"model": cloud.provider.model, "scores": scores}


def _examine(
    cloud: Cloud, user: str, sample: dict[str, Any], results: Path, progress: Progress
) -> None:
    done = {(each["user"], each["number"]) for each in _saved(results)}
    questions = [
        qa | {"user": user, "number": number}
        for number, qa in enumerate(sample["qa"])
        if qa["category"] != _UNANSWERABLE and (user, number) not in done
    ]
    if not questions:
        return
    device, lines = DeviceProcess(cloud, user), list(_lines(sample["conversation"]))
    (device.home / "settings.toml").write_text("[cloud]\nanswer_seconds = 300\n")
    transcript = device.home.with_suffix(".jsonl")
    transcript.write_text("".join(json.dumps(line) + "\n" for line in lines))
    device.run("add", str(transcript))
    _stop_on(device.run("sync", "--wait")[0]["problem"])
    judge = Model(cloud, cloud.ledger.accounts.find(user))
    with progress(user, len(questions)) as advance:
        for start in range(0, len(questions), _QUESTIONS_PER_SAVE):
            some = questions[start : start + _QUESTIONS_PER_SAVE]
            asked = [" ".join(qa["question"].split()) for qa in some]
            replies = device.run("ask", "-", "--now", lines[-1]["time"], lines=asked)
            for qa, reply in zip(some, replies, strict=True):
                # A badly cited answer is the model's own failure; any other would be unfair to it.
                uncited = "did not cite" in reply.get("notice", "")
                _stop_on("" if uncited else reply.get("notice", ""))
                given = None if uncited else reply["answer"]
                verdict = qa | {"given": given, "correct": _is_right(judge, qa, given)}
                with results.open("a") as file:
                    file.write(json.dumps(verdict) + "\n")
                advance(1)


def _is_right(judge: Model, qa: dict[str, Any], given: str | None) -> bool:
    case = json.dumps({"question": qa["question"], "expected": qa["answer"], "given": given})
    shown = Shown(question=True)
    return bool(given) and judge.ask("judge", prompt("judge"), [case], Verdict, shown).correct


def _stop_on(problem: str) -> None:
    if problem:
        raise LapelError(f"Stopped: {problem} Run the same command again to go on.")


def _saved(results: Path) -> list[dict[str, Any]]:
    return (
        [json.loads(line) for line in results.read_bytes().splitlines()] if results.exists() else []
    )


def _lines(conversation: dict[str, Any]) -> Iterator[dict[str, str]]:
    for name, turns in conversation.items():
        if isinstance(turns, list):
            stamp = conversation[f"{name}_date_time"]
            time = datetime.strptime(stamp, "%I:%M %p on %d %B, %Y").replace(tzinfo=UTC)
            for turn in turns:
                photo = f" [photo: {turn['blip_caption']}]" if "blip_caption" in turn else ""
                said = {"speaker": turn["speaker"], "text": turn["text"] + photo}
                yield {"id": turn["dia_id"], "time": time.isoformat(), **said}
