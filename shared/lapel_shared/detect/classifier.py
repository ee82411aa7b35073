"""A small network that says what a candidate is. `lapel bench train-guard` makes its weights."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Self

import numpy as np

from lapel_shared.detect.evidence import MASK, Evidence
from lapel_shared.embedding.encoder import DEFAULT_MODEL, Vectors, shared_encoder
from lapel_shared.models import hub
from lapel_shared.models.registry import EMBEDDER

log = logging.getLogger("lapel")

KINDS = (
    *("", "password", "code", "id_number", "account_number", "membership_number"),
    *("phone", "email", "address"),
)
WEIGHTS = Path(__file__).with_name("weights.npz")
_LIKELY = 0.4  # under a half, since a miss costs more than a false alarm
_CLEAR, _COMMONPLACE = 0.5, {"#words", "#digits 3"}  # these shapes are everywhere, so need more
_UNTHINKABLE = 0.002  # by its words and shape, so that a table of figures costs no embedding


@dataclass(frozen=True)
class Classifier:
    """One hidden layer. It is trained both with and without the meaning, and so works without."""

    names: list[str]
    of_names: Vectors
    of_meaning: Vectors
    out: Vectors

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            layers = (saved[name].astype(np.float32) for name in ("of_names", "of_meaning", "out"))
            return cls(saved["names"].tolist(), *layers)

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez_compressed(
                file,
                names=self.names,
                of_names=self.of_names.astype(np.float16),
                of_meaning=self.of_meaning.astype(np.float16),
                out=self.out.astype(np.float16),
            )

    def kind_of(self, evidence: Evidence) -> str:
        """Empty if it is no secret."""
        chances = self.chances(evidence, None)
        if 1 - chances[0] > _UNTHINKABLE and _embedder.is_ready():
            chances = self.chances(evidence, meaning_of(evidence))
        needed = _LIKELY if _COMMONPLACE.isdisjoint(evidence.shape) else _CLEAR
        return KINDS[1 + int(chances[1:].argmax())] if 1 - chances[0] > needed else ""

    def chances(self, evidence: Evidence, meaning: Vectors | None) -> Vectors:
        hidden = self.of_names[self.rows(names_in(evidence))].sum(axis=0)
        if meaning is not None:
            hidden = hidden + meaning @ self.of_meaning
        scores = np.maximum(hidden, 0) @ self.out
        odds: Vectors = np.exp(scores - scores.max())
        return odds / np.float32(odds.sum())

    def rows(self, names: Iterable[str]) -> list[int]:
        return sorted({self._rows[name] for name in names if name in self._rows})

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.names)}


def names_in(evidence: Evidence) -> list[str]:
    return ["#any", *evidence.shape, *evidence.words()]


def meaning_of(evidence: Evidence) -> Vectors:
    """The sentence's vector, and the mask's own, which tells one value's role from another's."""
    whole, at_mask = shared_encoder(DEFAULT_MODEL).encode_with_token(evidence.masked, MASK)
    return np.concatenate([whole, at_mask])


@cache
def shipped() -> Classifier:
    return Classifier.load(WEIGHTS)


class _Embedder:
    """Always the default model, whichever one search uses, since the weights belong to it."""

    def __init__(self) -> None:
        self._missed = False

    def is_ready(self) -> bool:
        if self._missed and not hub.find(EMBEDDER):  # one try at the network is enough
            return False
        try:
            shared_encoder(DEFAULT_MODEL).load()
        except hub.ModelMissing as error:
            if not self._missed:
                log.warning("%s Until then, more secrets may be missed.", error)
            self._missed = True
            return False
        return True


_embedder = _Embedder()
