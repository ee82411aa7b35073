"""A follow-up, made whole from the question before it."""

import re
from collections.abc import Sequence
from datetime import datetime

from lapel_shared.answer.question import Question, analyse, cue

_LONGEST_QUESTION = 500
_TURNS = 4


def asked_in(text: str, now: datetime, previous: Sequence[str] = ()) -> Question:
    """`previous` holds the questions asked just before, oldest first."""
    question = analyse(text[:_LONGEST_QUESTION], now)
    if not previous:
        return question
    earlier = asked_in(previous[-1], now, previous[-_TURNS:-1])
    bare = cue("ELLIPSIS").sub("", question.text)
    if cue("STEP_BACK").fullmatch(bare):
        return earlier.one_back()
    return analyse(_completed(analyse(bare, now), earlier, bare != question.text), now)


def lacks_its_person(question: Question) -> bool:
    """ "Where does she work?" does, but not "What does kirsty want for her birthday?"."""
    if not (pronoun := cue("PERSONAL_PRONOUN").search(question.text)) or question.names:
        return False
    before = question.reworded(question.text[: pronoun.start()].replace(question.focus, "", 1))
    return not any(term.weight >= 1 for term in before.terms)


def _completed(own: Question, earlier: Question, elliptical: bool) -> str:
    text, grammar = own.text, own.grammar
    topic = " ".join([*earlier.names, *(term.word for term in earlier.terms)])
    topic = topic if grammar.READ_BY_MODELS else topic.replace(" ", "")
    person = _person_in(earlier)
    is_fragment = elliptical and own.kind == "thing" and not own.has("WH")
    if is_fragment and person and (other := _person_alone(own)):
        return re.sub(re.escape(person), lambda _: other, earlier.text, count=1)
    if own.names:
        return text
    if cue("PRONOUN").search(text) and (lacks_its_person(own) or not own.has("PERSONAL_PRONOUN")):
        if person:
            owned = cue("POSSESSIVE").sub(lambda _: grammar.OWNED.format(person), text, count=1)
            return owned if owned != text else cue("PRONOUN").sub(lambda _: person, text, count=1)
        if source := cue("SOURCE_PHRASE").search(earlier.text):  # whoever was "on the card"
            return f"{cue('PRONOUN').sub('the', text).rstrip('?')} {source[0]}"
        return text
    if cue("POINTER").search(text) or not (own.terms or own.span):
        mine = " I" if earlier.says(r"\bi\b") and not own.personal else ""
        return f"{cue('POINTER').sub('', text).rstrip('?？ ')}{mine} {topic}?"
    if not is_fragment:
        return text
    if own.span and not own.terms:
        return f"{earlier.timeless.rstrip('?？')} {text}"
    if earlier.names and not own.personal:
        return f"{grammar.OWNED.format(person)} {text}"
    last = next((term.word for term in reversed(earlier.terms) if term.weight >= 1), "")
    swapped = rf"(?:\b(?:my|the) )?(?:\w+ (?={re.escape(last)}\W*$))??{re.escape(last)}"
    return re.sub(swapped, lambda _: text.rstrip("?？"), earlier.text) if last else text


def _person_in(question: Question) -> str:
    """Dictation has no capitals, but a name still stands where a subject or an owner does."""
    if question.names:
        return question.names[0]
    found = cue("ROLE").search(question.text) or cue("SUBJECT").search(question.text)
    return found[0] if found else ""


def _person_alone(question: Question) -> str:
    """ "Tomas" of "what about Tomas's?"."""
    if question.names:
        return "" if question.terms else question.names[0]
    alone = question.text.rstrip("?？ ")
    return alone if cue("ROLE").fullmatch(alone) or alone.istitle() else ""
