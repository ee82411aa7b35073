"""Training the ranker's network, in NumPy, to put a question's evidence first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lapel_edge.tools.bench.datasets import Corpus, Question, device_with
from lapel_edge.tools.bench.recall_lessons import lessons
from lapel_shared.recall.candidates import gather
from lapel_shared.recall.features import describe
from lapel_shared.recall.query import Query, read_query
from lapel_shared.recall.ranker import Network, priors
from lapel_shared.store.keywords import EVERYTHING, Scores
from lapel_shared.system.progress import Progress
from lapel_shared.text.terms import terms

_HIDDEN = 8
_MEMBERS = 4  # trained apart and averaged, which steadies so small a network
_EPOCHS = 8
_BATCH = 32
_STEP = 0.01
_DECAY = 0.01
_VARIED = 4  # one question in this many is also learnt by keyword alone; half as many, reworded


class Example(NamedTuple):
    corpus: str
    names: list[str]
    inputs: Scores  # a row for each candidate
    priors: Scores
    wanted: Scores  # each candidate's share of the evidence


def train(data: Path, folder: Path, progress: Progress) -> Network:
    corpora, examples = list(lessons(data)), list[Example]()
    with progress("Reading the lessons", len(corpora)) as advance:
        for corpus in corpora:
            examples += examples_from(corpus, folder)
            advance(1)
    return fit(examples)


def examples_from(corpus: Corpus, folder: Path) -> Iterator[Example]:
    with device_with(corpus, folder) as device:
        refs = {each.id: each.refs[0] for each in device.store.memories() if each.is_source}
        for number, question in enumerate(corpus.questions):
            for variant, query, vectors in _variants(corpus, question, number):
                pool = gather(device.store, query, EVERYTHING, 10, vectors=vectors)
                rows = [n for n, each in enumerate(pool.passages) if each.memory in refs]
                if not rows:
                    continue
                features = describe(pool)
                right = [refs[pool.passages[n].memory] in question.evidence for n in rows]
                yield Example(
                    corpus.name + variant,
                    list(features),
                    np.stack(list(features.values()), axis=1)[rows],
                    priors(pool, features)[rows],
                    np.array(right, np.float32)
                    / np.float32(max(len(question.evidence), sum(right))),
                )


def _variants(corpus: Corpus, question: Question, number: int) -> Iterator[tuple[str, Query, bool]]:
    """The question, and at times as if there were no model, or as if it were put in other words."""
    query = read_query(question.text, question.asked)
    yield "", query, True
    if number % _VARIED == 0:
        yield "-keywords", query, False
    if number % (2 * _VARIED) == 1 and question.answer:
        evidence = (line for line in corpus.lines + corpus.notes if line.ref in question.evidence)
        shared = {
            term for line in evidence for term in set(terms(line.text)) - set(terms(line.speaker))
        }
        others = [term for term in query.terms if term not in shared]
        topic = [term for term in query.topic if term not in shared]
        yield "-reworded", replace(query, terms=others, topic=topic), True


def fit(examples: Sequence[Example], members: int = _MEMBERS) -> Network:
    examples = [each for each in examples if each.wanted.any()]
    sample = np.concatenate([each.inputs for each in examples[::5]])
    mean, spread = sample.mean(axis=0), sample.std(axis=0) + 0.1
    scaled = [each._replace(inputs=(each.inputs - mean) / spread) for each in examples]
    trained = [_descend(scaled, np.random.default_rng(seed)) for seed in range(members)]
    linear = np.mean([each.inner[:, :1] for each in trained], axis=0)
    inner = np.hstack([linear, *(each.inner[:, 1:] for each in trained)])
    inner[:-1] /= spread[:, None]  # so that the network takes features as they come
    inner[-1] -= mean @ inner[:-1]
    outer = np.concatenate([each.outer for each in trained]) / members
    return Network(examples[0].names, inner, outer)


def _descend(examples: Sequence[Example], chance: np.random.Generator) -> Network:
    """Adam, on the cross-entropy between the evidence and a softmax over each pool."""
    names = examples[0].names
    inner = chance.normal(0, 0.1, (len(names) + 1, 1 + _HIDDEN)).astype(np.float32)
    network = Network(names, inner, chance.normal(0, 0.1, _HIDDEN).astype(np.float32))
    weights = (network.inner, network.outer)
    moments = [(np.zeros_like(each), np.zeros_like(each)) for each in weights]
    order = np.concatenate([chance.permutation(len(examples)) for _ in range(_EPOCHS)])
    batches = np.array_split(order, max(1, len(order) // _BATCH))
    for step, batch in enumerate(batches, 1):
        slopes = _slopes(network, [examples[n] for n in batch])
        rate = _STEP * (1 - step / len(batches)) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        for weight, slope, (mean, square) in zip(weights, slopes, moments, strict=True):
            slope += _DECAY * weight
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            weight -= rate * mean / (np.sqrt(square) + 1e-8)
    return network


def _slopes(network: Network, batch: Sequence[Example]) -> tuple[Scores, Scores]:
    inputs = np.concatenate([each.inputs for each in batch])
    wanted = np.concatenate([each.wanted for each in batch])
    sizes = [len(each.wanted) for each in batch]
    starts = np.cumsum([0, *sizes[:-1]])
    sums = inputs @ network.inner[:-1] + network.inner[-1]
    hidden = np.maximum(sums[:, 1:], 0)
    scores = sums[:, 0] + hidden @ network.outer + np.concatenate([each.priors for each in batch])
    odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
    scale = np.add.reduceat(wanted, starts) / np.add.reduceat(odds, starts)
    error = (odds * np.repeat(scale, sizes) - wanted) / len(batch)
    back = np.column_stack([error, error[:, None] * network.outer * (hidden > 0)])
    return np.vstack([inputs.T @ back, back.sum(axis=0)]), error @ hidden
