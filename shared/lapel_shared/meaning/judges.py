"""The models that a process may judge with. Any of them can be absent, and then says None."""

import logging
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Generic, Literal, TypeVar, get_args

from lapel_shared.errors import BadInput
from lapel_shared.meaning.encoders import Entailer, Reading, Reranker, SpanReader, Verdict
from lapel_shared.meaning.flan import Flan
from lapel_shared.models import background, hub
from lapel_shared.models.pool import OnDemand
from lapel_shared.models.registry import ENTAILER, READER, RERANKER, SMALL_READER, Model

log = logging.getLogger("lapel")

Size = Literal["large", "small", "basic"]
MODELS_OF: dict[Size, tuple[Model, ...]] = {
    "large": (RERANKER, ENTAILER, READER),
    "small": (RERANKER, ENTAILER, SMALL_READER),
    "basic": (RERANKER,),
}
_IDLE_SECONDS = 600

Loaded = TypeVar("Loaded")


class _IfPresent(Generic[Loaded]):
    def __init__(self, model: Model, load: Callable[[Path], Loaded]) -> None:
        self.model = model
        self.loaded = OnDemand(lambda: load(hub.fetch(model)), idle_seconds=_IDLE_SECONDS)

    def among(self, models: tuple[Model, ...]) -> Loaded | None:
        try:
            return self.loaded() if self.model in models and hub.find(self.model) else None
        except hub.ModelMissing as error:
            log.warning("%s", error)
            return None


_RERANKER = _IfPresent(RERANKER, Reranker)
_ENTAILER = _IfPresent(ENTAILER, Entailer)
_READER = _IfPresent(READER, Flan)
_SMALL_READER = _IfPresent(SMALL_READER, SpanReader)


class Judges:
    def __init__(self, size: Size) -> None:
        self.size, self.models = size, MODELS_OF[size]

    def fetch(self) -> None:
        """Sends for those that are missing. Questions are answered meanwhile."""
        background.fetch_soon(self.models)

    def size_at_hand(self) -> Size:
        """Less than `size`, while some of its models have yet to be downloaded."""
        return self.size if all(map(hub.find, self.models)) else "basic"

    def relevance(self, question: str, text: str) -> float | None:
        model = _RERANKER.among(self.models)
        return model.relevance(question, text) if model else None

    def read(self, question: str, text: str) -> Reading | None:
        model = _READER.among(self.models) or _SMALL_READER.among(self.models)
        return model.read(question, text) if model else None

    def pick(self, question: str, text: str) -> str:
        """As `read`, for a text that is known to hold the answer."""
        model = _READER.among(self.models) or _SMALL_READER.among(self.models)
        return model.pick(question, text) if model else ""

    def verdict(self, text: str, statement: str) -> Verdict | None:
        model = _ENTAILER.among(self.models)
        return model.verdict(text, statement) if model else None

    def second_opinion(self, text: str, statement: str) -> Verdict | None:
        """Several times slower than `verdict`, and wrong in other cases."""
        model = _READER.among(self.models)
        return model.verdict(text, statement) if model else None

    def check(self) -> None:
        """Loads each that is here, one at a time. A damaged one raises `ModelMissing`."""
        for each in (_RERANKER, _ENTAILER, _READER, _SMALL_READER):
            if each.model in self.models and hub.find(each.model):
                each.loaded()
                each.loaded.release()

    def release(self) -> None:
        for each in (_RERANKER, _ENTAILER, _READER, _SMALL_READER):
            each.loaded.release()


def judges(size: Size = "large") -> Judges:
    """`LAPEL_ANSWER_MODELS` comes before any setting."""
    chosen = os.environ.get("LAPEL_ANSWER_MODELS") or size
    if chosen not in MODELS_OF:
        raise BadInput(f"LAPEL_ANSWER_MODELS must be one of {', '.join(get_args(Size))}.")
    return _shared(chosen)


_shared = cache(Judges)
