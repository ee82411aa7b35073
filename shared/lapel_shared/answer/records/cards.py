"""Whose business card was seen, and the work that it names."""

import re

from lapel_shared import language
from lapel_shared.answer.evidence import Evidence
from lapel_shared.answer.wording import Answer, answer
from lapel_shared.answer.words import term_set
from lapel_shared.memory import Episodic

_CARD = re.compile(r"A business card: (.+)")
_WORK = term_set(" ".join(language.every("records.WORK")))


def find(evidence: Evidence) -> Answer | None:
    question = evidence.question
    whose = question.says(language.either("records.WHOSE_CARD"))
    if not (whose or (question.names and question.stems & _WORK and question.tense != "past")):
        return None
    if not whose and evidence.best(lambda clue: clue.origin.provenance != "seen"):
        return None  # what was said of their work tells more than a card
    wanted = [term_set(name) for name in question.names]
    wanted += [t.forms for t in question.terms if t.weight >= 1 and not t.forms & _WORK]
    span = question.span
    for memory in sorted((hit.memory for hit in evidence.hits), key=lambda m: m.time, reverse=True):
        body = memory.body
        if not isinstance(body, Episodic) or not (card := _CARD.fullmatch(body.summary)):
            continue
        known = term_set(f"{memory.text} {body.place}")
        if all(forms & known for forms in wanted) and (
            not span or span.start <= memory.time < span.end
        ):
            parts = card[1].split(", ")
            if whose:
                return answer(question, card[1], memory, [memory])
            if len(parts) > 1:
                work = parts[:0:-1] if question.kind == "place" else parts[1:]
                return answer(question, ", ".join(work), memory, [memory])
    return None
