"""Small encoders that read two texts together."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lapel_shared.models.bert import HEAD_FILE
from lapel_shared.models.runtime import open_converted

_MOST_TOKENS = 192
_LONGEST_SPAN = 24  # tokens

Floats = NDArray[np.float32]


class Verdict(NamedTuple):
    """The chances that a statement follows from a text, and that the text rules it out."""

    yes: float
    no: float


class Reading(NamedTuple):
    words: str
    confidence: float  # that the text answers the question at all


def softmax(logits: Floats) -> Floats:
    raised = np.exp(logits - logits.max())
    return np.asarray(raised / raised.sum())


class _PairEncoder:
    def __init__(self, folder: Path) -> None:
        self._model, self._tokenizer = open_converted(folder, "Encoder")
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)
        with np.load(folder / HEAD_FILE) as head:
            self._head: list[Floats] = list(head.values())

    def _encode(self, first: str, second: str) -> tuple[Any, Floats]:
        pair = self._tokenizer.encode(first, second)
        output = self._model.forward_batch([pair.ids], token_type_ids=[pair.type_ids])
        return pair, np.array(output.last_hidden_state)[0]

    def _classify(self, first: str, second: str) -> Floats:
        inner, inner_bias, outer, outer_bias = self._head
        pooled = np.tanh(inner @ self._encode(first, second)[1][0] + inner_bias)
        return np.asarray(outer @ pooled + outer_bias)


class Reranker(_PairEncoder):
    def relevance(self, question: str, text: str) -> float:
        """From about -11, for unrelated, to 10."""
        return float(self._classify(question, text)[0])


class Entailer(_PairEncoder):
    def verdict(self, text: str, statement: str) -> Verdict:
        contradicted, entailed, _ = softmax(self._classify(text, statement)).tolist()
        return Verdict(entailed, contradicted)


class SpanReader(_PairEncoder):
    def read(self, question: str, text: str) -> Reading:
        """The likeliest run of words, against the first token, which stands for no answer."""
        pair, states = self._encode(question, text)
        weight, bias = self._head
        starts, ends = (states @ weight.T + bias).T
        inside = [n for n, part in enumerate(pair.sequence_ids) if part == 1]
        spans = ((i, j) for i in inside for j in range(i, min(i + _LONGEST_SPAN, inside[-1] + 1)))
        first, last = max(spans, key=lambda span: starts[span[0]] + ends[span[1]], default=(0, 0))
        lead = starts[first] + ends[last] - starts[0] - ends[0]
        words = text[pair.offsets[first][0] : pair.offsets[last][1]]
        return Reading(words, float(1 / (1 + np.exp(-lead / 3 - 1))))

    def pick(self, question: str, text: str) -> str:
        return self.read(question, text).words
