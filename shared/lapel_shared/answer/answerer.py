"""Offers a question to each kind of answer in turn."""

from collections.abc import Callable, Sequence
from datetime import datetime

from lapel_shared.answer import (
    cards,
    changes,
    corrections,
    dates,
    facts,
    history,
    joins,
    meetings,
    people,
    places,
    quantities,
    receipts,
    routines,
    secrets,
    sightings,
    steps,
)
from lapel_shared.answer.evidence import Evidence
from lapel_shared.answer.question import Question, analyse
from lapel_shared.answer.wording import Answer
from lapel_shared.store import Store
from lapel_shared.store.passages import EVERYTHING, Scope

_LONGEST_QUESTION = 500

# Each returns None for a question that is not its kind, or that it has no answer to.
_KINDS: tuple[Callable[[Evidence], Answer | None], ...] = (
    corrections.find,
    secrets.find,
    meetings.find,
    cards.find,
    history.find,
    changes.find,
    routines.find,
    steps.find,
    receipts.find,
    quantities.find,
    dates.find,
    sightings.find,
    places.find,
    people.find,
    facts.find,
)


def answer_offline(
    store: Store,
    question: str,
    *,
    now: datetime,
    previous: Sequence[str] = (),
    scope: Scope = EVERYTHING,
) -> Answer | None:
    """One line and its sources, or None for "I don't know".

    `previous` holds the questions asked just before, oldest first, for a follow-up to lean on.
    """
    return answer_from(Evidence(store, asked_in(question, now, previous), scope))


def asked_in(text: str, now: datetime, previous: Sequence[str] = ()) -> Question:
    return analyse(text[:_LONGEST_QUESTION], now, previous)


def answer_from(evidence: Evidence) -> Answer | None:
    return _direct(evidence) or joins.through_a_name(evidence, _direct)


def _direct(evidence: Evidence) -> Answer | None:
    return next(filter(None, (find(evidence) for find in _KINDS)), None)
