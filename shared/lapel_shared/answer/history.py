"""What was said of the same thing at other times, and which of it holds now."""

from collections.abc import Callable

from lapel_shared.answer import words
from lapel_shared.answer.clues import Clue
from lapel_shared.answer.evidence import Evidence
from lapel_shared.answer.question import cue
from lapel_shared.answer.reading import ENOUGH, SURE, Found, read
from lapel_shared.language.when import is_plan

_MOST_NEWER = 2
_ANOTHER_MATTER = 9  # points of relevance


def on_the_same_subject(evidence: Evidence, clue: Clue) -> list[Clue]:
    """Other clues that may tell of the same thing at another time, newest first."""
    telling = [term for term in evidence.terms if term.weight >= 1 and clue.holds(term.forms)]
    found = []
    for other in evidence.clues:
        shared = sum(bool(other.holds(term.forms)) for term in telling)
        is_as_full = other.coverage >= clue.coverage - 0.1
        is_loose = not (other.origin.thread or evidence.question.tense == "past")
        if other.origin.id == clue.origin.id or not shared or shared < len(telling) / 3:
            continue
        if is_as_full or (is_loose and evidence.similarity(clue.text, other.text) > 0.35):
            found.append(other)
    return sorted(found, key=lambda each: each.memory.time, reverse=True)


def newest(evidence: Evidence, found: Found, usable: Callable[[Clue], object] = bool) -> Found:
    """No model can tell which of two statements holds now."""
    question, old = evidence.question, found.clue
    if evidence.speakers and old.origin.thread and question.tense == "past":
        return found
    value = words.term_set(" ".join(evidence.news(found.words)))
    rated = [
        (strength, clue)
        for clue in evidence.later_than(old, found.words)
        if (strength := _follows(evidence, old, value, clue)) and usable(clue)
    ]
    likeliest = sorted(rated, key=lambda each: (-each[0], -each[1].score))[:_MOST_NEWER]
    for strength, clue in sorted(likeliest, key=lambda each: each[1].memory.time, reverse=True):
        is_relevant = (clue.relevance or 0) > 0.5 and not clue.origin.thread
        later = read(evidence, clue, after=clue if is_relevant else old, insist=strength > 1)
        is_new = not later.words or words.term_set(" ".join(evidence.news(later.words))) != value
        enough = ENOUGH if strength > 1 and not clue.origin.thread else SURE
        # Unless a reader vouches for it, a note with less of the question is on something else.
        is_read = evidence.is_readable and later.words
        is_on_it = is_read or strength > 1 or clue.coverage >= old.coverage
        is_fuller = later.words or not found.words
        if later.trust >= enough and is_on_it and is_fuller and (is_new or strength == 1):
            return later
        if strength > 2 and found.words and question.tense != "past":
            return Found("", clue, SURE)  # it has changed, and the note says how
    return found


def _follows(evidence: Evidence, old: Clue, value: frozenset[str], clue: Clue) -> int:
    """How surely a later clue tells what became of the same thing, from 0 to 3."""
    question = evidence.question
    held = [term for term in evidence.telling if old.holds(term.forms)]
    shared = sum(bool(clue.holds(term.forms)) for term in held)
    is_as_full = clue.coverage >= old.coverage - 0.1 and old.coverage >= 0.6
    if question.kind == "place" and question.has("MISLAID") and 0 < shared == len(held):
        return 2 * (not is_plan(clue.text))  # whatever the verb, it is where it last was
    if question.tense == "past":
        is_alike = clue.score >= old.score - 0.3 and not is_plan(clue.text)
        return int(is_as_full and is_alike)
    if clue.speaker and not old.speaker and not is_as_full:
        return 0
    is_a_change = bool(cue("REPLACING").search(clue.text))
    names_it = any(len(t) > 3 and not cue("NUMERAL").match(t) for t in value & clue.terms)
    is_of_it = shared or (value <= clue.terms and question.kind != "person")
    if is_a_change and names_it and is_of_it and not clue.origin.thread:
        return 3
    if shared and not (is_as_full or names_it) and evidence.lead_of(old, clue) > _ANOTHER_MATTER:
        return 0  # it only has the same person in it
    is_close = (shared or not held) and evidence.similarity(old.text, clue.text) > 0.4
    if is_a_change and (is_as_full or (is_close and shared >= len(held) / 2)):
        return 2
    is_relevant = (clue.relevance or -11) > -2
    is_related = shared and (names_it or is_relevant or (is_close and shared >= len(held) / 2))
    return int(is_as_full or bool(is_related))
