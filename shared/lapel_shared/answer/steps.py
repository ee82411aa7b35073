"""The steps of a procedure."""

from lapel_shared.answer.clues import origin_of
from lapel_shared.answer.evidence import Evidence
from lapel_shared.answer.wording import Answer, answer
from lapel_shared.answer.words import term_set
from lapel_shared.memory import Procedural
from lapel_shared.store.passages import Scope


def find(evidence: Evidence) -> Answer | None:
    question = evidence.question
    if question.kind != "steps":
        return None
    wanted = [(term.forms, term.weight) for term in question.terms]
    wanted += [(term_set(name), 1.0) for name in question.names]
    found = []
    for hit in evidence.search(Scope(("procedural",)))[:5] if wanted else ():
        if isinstance(body := hit.memory.body, Procedural):
            goal, whole = term_set(f"{body.goal} {hit.memory.author}"), term_set(body.text)
            met = sum(w * (1 if forms & goal else 0.6 * bool(forms & whole)) for forms, w in wanted)
            share = met / sum(weight for _, weight in wanted)
            if share >= 0.75 or (
                share >= 0.5 and evidence.similarity(question.text, body.goal) > 0.7
            ):
                found.append((share, hit.memory.time, hit.memory, body))
    if not found:
        return None
    share, _, memory, body = max(found, key=lambda each: each[:2])
    steps = " ".join(f"{n}. {step.rstrip('.。;')}." for n, step in enumerate(body.steps, 1))
    origin = origin_of(evidence.store, memory)
    return answer(question, steps, origin, [memory, origin], share)
