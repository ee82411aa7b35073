"""Search's best few would not do: each passage that holds the words, or is near, is a candidate."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta

import numpy as np

from lapel_shared.answer.events.event import Event, event_in, separate
from lapel_shared.answer.events.judge import Judge
from lapel_shared.answer.evidence import Evidence
from lapel_shared.edits.withdrawal import standing
from lapel_shared.embedding.encoder import Vectors
from lapel_shared.models.hub import ModelMissing
from lapel_shared.store.passages import Passage, Scope

_NEAREST = 300
_LEAST_CLOSENESS = 0.22
_MISSES_IN_A_ROW = 6
_TOLD_WITHIN = timedelta(days=7)


@dataclass
class Events:
    found: list[Event] = field(default_factory=list)  # oldest first
    is_whole: bool = True  # or else some candidates were never judged


def occurrences(
    evidence: Evidence, statement: str = "", usable: Callable[[Event], object] = lambda _: True
) -> Events:
    """`evidence` is about one such event, and `statement` says that it happened."""
    judge = Judge(evidence, statement or evidence.question.statement)
    events, misses = Events(), 0
    candidates = _candidates(evidence)
    memories = {m.id: m for m in evidence.store.get_many(p.memory for p, *_ in candidates)}
    drops_verbs = not any(all(held) for _, held, *_ in candidates)
    for passage, held, vector, closeness in candidates:
        if drops_verbs and any(held) and evidence.question.grammar.is_jotted(passage.text):
            held = tuple(has or t.is_verb for has, t in zip(held, evidence.telling, strict=True))
        is_full = all(held)
        if not is_full and misses >= _MISSES_IN_A_ROW and not judge.knows(held, vector):
            continue
        memory = memories[passage.memory]
        event = event_in(evidence, memory, standing(evidence.store, memory, passage.text))
        if not event or not usable(event) or (not is_full and judge.is_a_sibling(event, held)):
            continue
        is_new = not judge.knows(held, vector)
        verdict = judge.verdict(event, held, vector, closeness)
        events.is_whole &= verdict is not None
        if verdict:
            events.found.append(event)
            if is_full:
                judge.note_plain(event, vector)
        if is_new and not is_full:
            misses = 0 if verdict else misses + 1
    usual = sorted(judge.without_strays(events.found), key=lambda each: each.order)
    events.found = list(separate(evidence, usual))
    return events


def _candidates(evidence: Evidence) -> list[tuple[Passage, tuple[bool, ...], Vectors, float]]:
    """Each with which of the telling terms it holds, the likeliest first."""
    store, question, scope = evidence.store, evidence.question, evidence.scope
    if "episodic" not in scope.types:
        return []
    start, end = scope.start, min(scope.end, question.now.timestamp() + 1)
    if span := question.span:
        start = max(start, span.start.timestamp())
        end = min(end, (span.end + _TOLD_WITHIN).timestamp())
    scope = Scope(("episodic",), start, end)
    wanted = [term.forms for term in evidence.telling]
    every = store.passages.holding(wanted, scope) if wanted else store.passages.during(scope, 5000)
    ids = set(every)
    known = store.passages.keywords.look_up(form for forms in wanted for form in forms)
    ids.update(store.passages.keywords.best(known, _NEAREST // 3, scope))
    meaning = _meaning(evidence)
    if meaning is not None:
        ids.update(store.vectors.nearest(meaning, _NEAREST, scope))
    passages = [each for each in store.passages.fetch(ids) if each.is_in(scope)]
    size = 1 if meaning is None else len(meaning)
    vectors = np.zeros((len(passages), size), np.float32)
    if meaning is not None and passages:
        vectors = store.vectors.of(passages, size)
    found = []
    for passage, vector in zip(passages, vectors, strict=True):
        terms = passage.terms.split()
        held = tuple(not forms.isdisjoint(terms) for forms in wanted)
        closeness = 0 if meaning is None else float(vector @ meaning)
        if all(held) or closeness >= _LEAST_CLOSENESS:
            found.append((all(held), closeness + 0.1 * any(held), passage, held, vector, closeness))
    found.sort(key=lambda each: each[:2], reverse=True)
    return [each[2:] for each in found]


def _meaning(evidence: Evidence) -> Vectors | None:
    try:
        statement = evidence.question.statement
        return evidence.store.vectors.encode(statement) if statement else None
    except ModelMissing:
        return None
