"""How many secrets the guard catches, and how much else it takes."""

import json
from collections.abc import Sequence
from pathlib import Path

from lapel_edge.tools.bench.datasets import locomo
from lapel_edge.tools.bench.guard import lessons, training
from lapel_edge.tools.bench.guard.lessons import Lesson
from lapel_shared.detect import find_secrets
from lapel_shared.detect.classifier import Classifier
from lapel_shared.system.progress import Progress

_FOLDS = 5


def measure(data: Path, progress: Progress) -> dict[str, tuple[int, int]]:
    """Each measure's count, and what it is out of."""
    secret = [each for each in lessons.fresh() if each.secrets]
    harmless = [each for each in lessons.fresh() if not each.secrets]
    talk, mistaken = ordinary_talk(data, held_out=True), 0
    with progress("Reading", len(talk)) as advance:
        for turn in talk:
            mistaken += len(find_secrets(turn.text, previous=turn.previous))
            advance(1)
    return {
        "Sentences whose secrets were all caught": (sum(map(is_caught, secret)), len(secret)),
        "Look-alikes vaulted": (sum(map(_has_finding, harmless)), len(harmless)),
        "Findings in turns of ordinary talk": (mistaken, len(talk)),
    }


def train(data: Path, progress: Progress, *, validate: bool) -> tuple[Classifier, dict[str, float]]:
    """To `validate`, a fifth of the templates are left out, and their spans are scored."""
    templates = lessons.templates()
    left_out = templates[::_FOLDS] if validate else []
    taught = training.lessons_from([each for each in templates if each not in left_out])
    talk = ordinary_talk(data, held_out=False)
    taught += [*talk, *map(lessons.Writer(seed=1).salted, talk[::2])]
    model = training.fit(training.examples_in(taught, progress))
    unseen = training.examples_in(training.lessons_from(left_out), progress)
    shares = {}
    for name, secret in (("secrets caught", True), ("other spans taken", False)):
        if spans := [each.evidence for each in unseen if bool(each.kind) == secret]:
            shares[name] = round(sum(bool(model.kind_of(each)) for each in spans) / len(spans), 3)
    return model, shares


def ordinary_talk(data: Path, *, held_out: bool) -> list[Lesson]:
    """The first or the second half of LoCoMo's conversations and of QMSum's meetings."""
    chats = [[line.text for line in each.lines] for each in locomo(data)]
    meetings = [
        [turn["content"] for turn in json.loads(path.read_bytes())["meeting_transcripts"]]
        for path in sorted((data / "meetings").glob("*.json"))
    ]
    return [
        Lesson("\n".join(turns[max(0, at - 2) : at]), text, [])
        for turns in (*_half(chats, held_out), *_half(meetings, held_out))
        for at, text in enumerate(turns)
    ]


def is_caught(lesson: Lesson) -> bool:
    """No letter or digit of any of its secrets is left."""
    found = find_secrets(lesson.text, previous=lesson.previous)
    return all(
        any(each.start <= at < each.end for each in found)
        for start, end, _ in lesson.secrets
        for at in range(start, end)
        if lesson.text[at].isalnum()
    )


def _has_finding(lesson: Lesson) -> bool:
    return bool(find_secrets(lesson.text, previous=lesson.previous))


def _half(talks: Sequence[list[str]], second: bool) -> Sequence[list[str]]:
    return talks[len(talks) // 2 :] if second else talks[: len(talks) // 2]
