"""An answer that the wearer has put right."""

import re

from lapel_shared import language
from lapel_shared.answer.evidence import Evidence
from lapel_shared.answer.question import analyse
from lapel_shared.answer.wording import Answer, answer
from lapel_shared.memory import Episodic

_OPENING = re.compile(rf"^\W*(?:(?:{language.either('records.CORRECTING')})\W*)+", re.IGNORECASE)


def find(evidence: Evidence) -> Answer | None:
    question = evidence.question
    for hit in sorted(evidence.hits, key=lambda hit: hit.memory.time, reverse=True):
        memory, body = hit.memory, hit.memory.body
        if not isinstance(body, Episodic) or body.event_type != "correction":
            continue
        corrected = analyse(body.details, memory.time)  # the details are the question it answers
        same = [
            (each.kind, set(each.names), {min(t.forms) for t in each.terms if t.weight >= 1})
            for each in (question, corrected)
        ]
        overtaken = any(clue.memory.time > memory.time for clue in evidence.leading(0.2))
        if same[0] == same[1] and not overtaken:
            said = _OPENING.sub("", body.summary) or body.summary
            return answer(question, said[0].upper() + said[1:], memory, [memory])
    return None
