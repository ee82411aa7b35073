"""Yes or no, by the newest memory on the subject. Silence is never taken for a no."""

from dataclasses import replace

from lapel_shared.answer.clues import Clue
from lapel_shared.answer.events import happened, occurrences
from lapel_shared.answer.evidence import WHOLE, Evidence
from lapel_shared.answer.history import on_the_same_subject
from lapel_shared.answer.question import cue
from lapel_shared.answer.wording import Answer, excerpt, quoted, stated
from lapel_shared.meaning.encoders import Verdict

_MOST_JUDGED = 3


def find(evidence: Evidence) -> Answer | None:
    question = evidence.question
    if question.kind != "whether":
        return None
    near = [c for c in evidence.clues[:_MOST_JUDGED] if not evidence.is_ruled_out(c)]
    if near and not near[0].origin.thread:
        same = on_the_same_subject(evidence, near[0])[:_MOST_JUDGED]
        newer = [clue for clue in same if clue.memory.time > near[0].memory.time]
        near = [*newer, *(clue for clue in near if clue not in newer)]
    for clue in near:
        if (is_so := _settles(evidence, clue)) is not None:
            said = question.language.say("yes" if is_so else "no")
            return stated(question, said, clue, quote=excerpt(clue, question.stems))
        if clue.coverage >= WHOLE and cue("REPLACING").search(clue.text):
            return quoted(question, clue)  # an older note would tell of what has since changed
    if whole := evidence.best(lambda clue: clue.coverage >= WHOLE or (clue.relevance or 0) > 7):
        return quoted(question, whole)
    return _not_then(evidence)


def _settles(evidence: Evidence, clue: Clue) -> bool | None:
    question, text = evidence.question, clue.shown()
    statement = cue("STILL").sub("", question.statement)
    if not statement or not (first := evidence.judges.verdict(text, statement)):
        return None
    second = evidence.judges.second_opinion(text, statement) or first
    verdict = Verdict((first.yes + second.yes) / 2, (first.no + second.no) / 2)
    unmet = evidence.unmet(clue)
    topic = evidence.telling_forms
    if question.tense == "past" and not happened(clue.sentence(topic), topic):
        is_off = cue("DENIAL").search(text) or cue("CANCELLED").search(text)
        return False if is_off and clue.coverage >= 0.5 else None
    if second.no > 0.5 and cue("REPLACING").search(text):
        return False if verdict.no > 0.5 and not unmet else None
    if verdict.yes > (0.7 if unmet else 0.4) and verdict.yes > 2 * verdict.no:
        return not any(map(evidence.is_familiar, unmet)) or verdict.yes > 0.8 or None
    if first.yes > 0.6:
        return True if not unmet else None
    # To these models, any other subject is a contradiction.
    is_on_it = not unmet or (len(unmet) < len(evidence.telling) and question.has("STILL"))
    is_denied = cue("DENIAL").search(text) or cue("REPLACING").search(text)
    if is_denied and (is_on_it or clue.coverage >= 0.5) and verdict.no > 0.5:
        return False
    # One allergy does not rule out another.
    is_exact = question.tense != "past" and (clue.coverage >= WHOLE or question.has("STILL"))
    return False if is_on_it and is_exact and min(first.no, second.no) > 0.8 else None


def _not_then(evidence: Evidence) -> Answer | None:
    """It is known to have happened, but at other times."""
    question = evidence.question
    if not (span := question.span) or question.tense != "past" or not evidence.telling:
        return None
    events = occurrences(evidence.about(replace(question.single, span=None))).found
    if not events:
        return None
    nearest = min(events, key=lambda event: abs(event.when.start - span.start))
    say = question.language.say
    is_then = span.start <= nearest.when.start < span.end
    said = say("yes") if is_then else say("not_noted", say("day", nearest.when.start))
    return stated(question, said, nearest.clue, quote=nearest.text)
