"""The steps of a procedure."""

from lapel_shared import language
from lapel_shared.answer.clues import origin_of
from lapel_shared.answer.evidence import Evidence
from lapel_shared.answer.wording import Answer, answer
from lapel_shared.answer.words import term_set
from lapel_shared.memory import Procedural
from lapel_shared.store.passages import Scope
from lapel_shared.text.passages import shorten

_LONGEST_FROM_PACK = 20_000  # characters, since an answer may be read aloud
_SAYS = language.Patterns("records")


def find(evidence: Evidence) -> Answer | None:
    question = evidence.question
    is_asked = question.kind == "steps" or (
        question.kind == "thing" and _SAYS.A_METHOD.search(question.text)
    )
    return of_topic(evidence) if is_asked else None


def of_topic(evidence: Evidence) -> Answer | None:
    """Those of the procedure that the question speaks of, whatever it asks."""
    question = evidence.question
    frames = _SAYS.FRAMES_A_METHOD.findall(question.text.lower())
    wanted = [(term.forms, term.weight) for term in question.terms if term.word not in frames]
    wanted += [(term_set(name), 1.0) for name in question.names]
    found = []
    for hit in evidence.search(Scope(("procedural",)))[:5] if wanted else ():
        if isinstance(body := hit.memory.body, Procedural):
            goal, whole = term_set(f"{body.goal} {hit.memory.author}"), term_set(hit.text)
            met = sum(w * (1 if forms & goal else 0.6 * bool(forms & whole)) for forms, w in wanted)
            share = met / sum(weight for _, weight in wanted)
            if share >= 0.75 or (
                share >= 0.5 and evidence.similarity(question.text, body.goal) > 0.7
            ):
                found.append((share, hit.memory.time, hit.memory, body))
    if not found:
        return None
    share, _, memory, body = max(found, key=lambda each: each[:2])
    steps = " ".join(f"{n}. {_ended(step)}" for n, step in enumerate(body.steps, 1))
    steps = shorten(steps, _LONGEST_FROM_PACK) if memory.pack else steps
    origin = origin_of(evidence.store, memory)
    return answer(question, steps, origin, [memory, origin], share)


def _ended(step: str) -> str:
    step = step.rstrip(".。;")
    return language.of(step).say("sentence", step).rstrip()
