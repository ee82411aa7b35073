"""The wearer's routines, asked for by the day or the time of day."""

import re

from lapel_shared import language
from lapel_shared.answer.evidence import Evidence
from lapel_shared.answer.wording import Answer
from lapel_shared.memory import Memory, Procedural
from lapel_shared.text.terms import terms

_SAYS = language.Patterns("records")
_UNTELLING = frozenset(terms(" ".join(language.every("records.ANY_ROUTINE"))))
_TIMES = frozenset(terms(language.DEFAULT.get("records.ROUTINE_TIMES")))
_MOST_TOLD = 3


def find(evidence: Evidence) -> Answer | None:
    question, scope = evidence.question, evidence.scope
    if not (match := _SAYS.A_ROUTINE.fullmatch(question.text.casefold().strip(" ?？.。"))):
        return None
    which = " ".join(filter(None, match.groups()))
    for pattern, word in language.table("records.AS_FILED").items():
        which = re.sub(pattern, f" {word} ", which)
    wanted = set(terms(which)) - _UNTELLING
    known = [
        (memory, body)
        for memory in evidence.store.memories(t for t in scope.types if t == "procedural")
        if isinstance(body := memory.body, Procedural)
        and body.entry_type == "routine"
        and scope.start <= memory.time.timestamp() < scope.end
    ]
    found = [(memory, body) for memory, body in known if wanted <= set(terms(body.goal))]
    if not found:
        return _none_then(evidence, known, wanted)
    # One that the wearer dictated has a single source, and outranks any that was observed.
    found.sort(key=lambda each: (len(each[0].sources) > 1, -each[0].time.timestamp()))
    told = [
        f"{body.goal}: " + " ".join(f"{n}. {s.rstrip('.。')}." for n, s in enumerate(body.steps, 1))
        for _, body in found[:_MOST_TOLD]
    ]
    return Answer(" ".join(told), tuple(m for m, _ in found[:_MOST_TOLD]))


def _none_then(
    evidence: Evidence, known: list[tuple[Memory, Procedural]], wanted: set[str]
) -> Answer | None:
    """The other kinds ignore the time of day, and would offer the morning's for the evening's."""
    if not known or not wanted <= _TIMES:
        return None
    hits = evidence.search(evidence.scope)
    if any(hit.memory.is_source and wanted <= set(terms(hit.text)) for hit in hits):
        return None
    goals = "; ".join(body.goal for _, body in known[:_MOST_TOLD])
    told = evidence.question.language.say("no_routine_then", goals)
    return Answer(told, tuple(memory for memory, _ in known[:_MOST_TOLD]))
