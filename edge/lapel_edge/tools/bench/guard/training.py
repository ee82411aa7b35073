"""Fits the classifier to the lessons, and to ordinary talk in which nothing is a secret."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from lapel_edge.tools.bench.guard.lessons import Lesson, Writer
from lapel_shared.detect.classifier import KINDS, Classifier, meaning_of, names_in
from lapel_shared.detect.context import plain
from lapel_shared.detect.evidence import Evidence
from lapel_shared.detect.judged import cases
from lapel_shared.embedding.encoder import Vectors
from lapel_shared.system.progress import Progress

_FILLINGS, _RAREST = 40, 10
_HIDDEN, _EPOCHS, _BATCH, _RATE, _DECAY = 48, 20, 128, 0.004, 0.1
_SCALE = 6.0  # of the meaning, whose unit vectors would otherwise be drowned by the words
# How often each is withheld: the whole meaning, all the words, one word, one unit.
_NO_MEANING, _NO_WORDS, _NO_WORD, _NO_UNIT = 0.25, 0.4, 0.35, 0.2


class Example(NamedTuple):
    evidence: Evidence
    kind: str
    meaning: Vectors


def lessons_from(templates: Sequence[str]) -> list[Lesson]:
    writer = Writer(seed=0)
    return [writer.lesson(template) for template in templates for _ in range(_FILLINGS)]


def examples_in(lessons: Sequence[Lesson], progress: Progress) -> list[Example]:
    kinds: dict[Evidence, str] = {}
    for lesson in lessons:
        for span, evidence in cases(plain(lesson.text), plain(lesson.previous)):
            within = (kind for a, b, kind in lesson.secrets if a < span.end and span.start < b)
            kinds[evidence] = next(within, "")
    examples = []
    with progress("Embedding", len(kinds)) as advance:
        for evidence, kind in kinds.items():
            examples.append(Example(evidence, kind, meaning_of(evidence)))
            advance(1)
    return examples


def fit(examples: Sequence[Example]) -> Classifier:
    """AdamW on the cross-entropy."""
    random = np.random.default_rng(0)
    counts = Counter(name for each in examples for name in set(names_in(each.evidence)))
    names = sorted(name for name, count in counts.items() if count >= _RAREST)
    meanings = np.stack([each.meaning for each in examples]) * np.float32(_SCALE)
    sizes = (len(names), _HIDDEN), (meanings.shape[1], _HIDDEN), (_HIDDEN, len(KINDS))
    layers = [random.normal(0, 0.03, size).astype(np.float32) for size in sizes]
    model = Classifier(names, *layers)
    rows = [np.array(model.rows(names_in(each.evidence))) for each in examples]
    is_word = np.array([not name.startswith("#") or name == "#" for name in names])
    wanted = np.eye(len(KINDS), dtype=np.float32)[[KINDS.index(each.kind) for each in examples]]
    means, squares = ([np.zeros_like(each) for each in layers] for _ in range(2))
    batches = list(_batches(len(examples), random))
    for step, batch in enumerate(batches):
        draw = random.random(len(batch))
        named = np.zeros((len(batch), len(names)), np.float32)
        for place, each in enumerate(batch):
            kept = (random.random(len(rows[each])) > _NO_WORD) * (draw[place] < 1 - _NO_WORDS)
            named[place, rows[each]] = np.where(is_word[rows[each]], kept / (1 - _NO_WORD), 1)
        meant = meanings[batch] * (draw > _NO_MEANING)[:, None]
        meant *= _dropout(meant.shape, random)
        hidden = named @ model.of_names + meant @ model.of_meaning
        gate = (hidden > 0) * _dropout(hidden.shape, random)
        scores = (hidden * gate) @ model.out
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        error = odds / odds.sum(axis=1, keepdims=True) - wanted[batch]
        back = (error @ model.out.T) * gate
        slopes = named.T @ back, meant.T @ back, (hidden * gate).T @ error
        rate = _RATE * min(step / 100, 1 - step / len(batches))
        for layer, slope, mean, square in zip(layers, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            layer -= rate * (mean / (np.sqrt(square) + 0.05) + _DECAY * layer)
    return Classifier(names, model.of_names, model.of_meaning * np.float32(_SCALE), model.out)


def _batches(count: int, random: np.random.Generator) -> Iterable[list[int]]:
    for _ in range(_EPOCHS):
        order = random.permutation(count).tolist()
        yield from (order[at : at + _BATCH] for at in range(0, count, _BATCH))


def _dropout(shape: tuple[int, ...], random: np.random.Generator) -> Vectors:
    return ((random.random(shape) > _NO_UNIT) / (1 - _NO_UNIT)).astype(np.float32)
