"""Whether a sentence looks back or ahead."""

import re
from typing import Literal

from lapel_shared.language.base.languages import pattern

Direction = Literal["past", "future"]


def is_plan(sentence: str) -> bool:
    """Whether the sentence speaks of something intended or still to come."""
    return direction_of(sentence) == "future"


def direction_of(sentence: str) -> Direction | None:
    """None for the present tense, which can point either way."""
    lowered = pattern("times.NOT_A_VERB").sub("", sentence).lower()
    past = pattern("times.PAST", re.NOFLAG).search(lowered)
    if pattern("times.ARRANGED", re.NOFLAG).search(lowered) and not pattern("times.OVER").search(
        lowered
    ):
        return "future"
    for plan in pattern("times.PLAN", re.NOFLAG).finditer(lowered):
        # "Did I have to…" and "was planning to…" are over.
        if not pattern("times.PAST_PLAN").search(lowered[: plan.start()]):
            return "future"
    return "past" if past else None
