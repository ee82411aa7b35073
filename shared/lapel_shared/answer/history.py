"""What was true before the fact that holds now."""

import re
from dataclasses import replace

from lapel_shared.answer.evidence import Evidence
from lapel_shared.answer.question import analyse
from lapel_shared.answer.wording import Answer, answer

_FORMERLY = re.compile(r" (?:before(?: that)?|previously|formerly)(?=\W*$)|以前|之前", re.I)


def find(evidence: Evidence) -> Answer | None:
    question, store = evidence.question, evidence.store
    if not _FORMERLY.search(question.text):
        return None
    present = replace(evidence, question=analyse(_FORMERLY.sub("", question.text), question.now))
    for clue in present.leading(0.3):
        for fact in store.derived_from([clue.origin.id]):
            if older := fact.slot and store.predecessor(fact):
                sources = store.get_many(older.sources)
                return answer(
                    question, f"“{older.text}”", (sources or [older])[0], [older, *sources]
                )
    return None
