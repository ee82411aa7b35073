"""Answers that take two memories: one says whom a phrase means, or each gives an amount."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from lapel_shared.answer import words
from lapel_shared.answer.clues import Clue, gather
from lapel_shared.answer.evidence import Evidence
from lapel_shared.answer.history import newest
from lapel_shared.answer.question import Question, cue
from lapel_shared.answer.reading import read
from lapel_shared.answer.tallies import settled, spelt
from lapel_shared.answer.wording import Answer, cited
from lapel_shared.language.base.questions import MONEY
from lapel_shared.language.base.tense import direction_of
from lapel_shared.language.stop_words import STOP_WORDS

_MOST_TRIED = 2
_SURE_OF_A_NAME = 0.65


def through_a_name(evidence: Evidence, ask: Callable[[Evidence], Answer | None]) -> Answer | None:
    """Asks again about "Priya" where the question said "my dentist", or the other way round."""
    question = evidence.question
    for phrase, meant, clue in islice(_other_words(evidence), _MOST_TRIED):
        told = ask(evidence.about(question.text.replace(phrase, meant, 1)))
        if told and told.coverage >= 0.2 and told.sources[:1] != clue.sources[:1]:
            return cited(told.text, (*told.sources, *clue.sources), told.coverage)
    return None


def _other_words(evidence: Evidence) -> Iterator[tuple[str, str, Clue]]:
    """A phrase of the question, what else the same one is called, and the clue that says so."""
    grammar = evidence.question.grammar
    for phrase, clue in islice(_descriptions(evidence), _MOST_TRIED):
        asks = grammar.WHAT_NAME if cue("NAMING").search(clue.text) else grammar.WHO_IS
        naming = evidence.about(asks.format(phrase))
        found = read(naming, naming.weighed(clue), insist=False)
        if found.trust >= _SURE_OF_A_NAME and found.words:
            found = found if direction_of(phrase) == "past" else newest(naming, found)
            called = [word for word in found.words.split() if evidence.news(word)]
            if 0 < len(called) <= 3:
                yield phrase, " ".join(called).title(), found.clue
                break
    for name in evidence.question.names[:1]:
        for clue in evidence.clues[:3]:
            role = cue("ROLE").search(clue.text)
            if role and not clue.speaker and len(evidence.news(clue.text)) == 1:
                yield name, role[0], clue


def _descriptions(evidence: Evidence) -> Iterator[tuple[str, Clue]]:
    """The runs of a question's words that describe someone, and that one clue accounts for."""
    question = evidence.question
    found: dict[tuple[str, str], tuple[float, Clue]] = {}
    for start in cue("DESCRIPTION").finditer(question.text):
        hits = evidence.search(evidence.scope, start[0], "bm25")[:3]
        for clue in (*evidence.everything[:6], *gather(evidence.store, question, hits)):
            phrase, held = _accounted_for(question, start, clue)
            rest = evidence.about(question.text.replace(phrase, "", 1))
            is_all = not rest.telling and question.kind in ("person", "thing")
            # By its ending alone, a scooter would be taken for someone.
            is_someone = words.term_set(start[0]) & (question.grammar.SOMEONE | words.people())
            held *= bool(is_someone or cue("IDENTIFYING").search(clue.text))
            is_anothers = clue.speaker and cue("I").match(phrase)
            if (
                held
                and not (is_all or is_anothers)
                and not words.quantities_in(phrase, clue.memory)
            ):
                found.setdefault((phrase, clue.memory.id), (held / len(clue.terms) ** 0.3, clue))
    for (phrase, _), (_, clue) in sorted(found.items(), key=lambda each: -each[1][0]):
        yield phrase, clue


def _accounted_for(question: Question, start: re.Match[str], clue: Clue) -> tuple[str, int]:
    """The description as far as the clue bears it out, and by how many words it does."""
    goes_on = cue("DESCRIBED_FURTHER").match(question.text, start.end())
    last = len(question.text) if goes_on else start.end()
    forms = {term.word: term.forms for term in question.terms}
    end, held = start.end(), 0
    for token in cue("TOKEN").finditer(question.text, start.start(), last):
        terms = forms.get(token[0].lower()) or words.term_set(token[0])
        if token[0].lower() in STOP_WORDS or len(token[0]) < 2 * token[0].isascii():
            continue
        if terms & question.grammar.SOMEONE:
            continue
        if clue.holds(terms):
            end, held = max(end, token.end()), held + 1
        elif token.start() >= start.end() and held:
            break
        elif token.start() < start.end() and not (goes_on and terms & words.people()):
            return start[0], 0
    stranded = cue("STRANDED").match(question.text, end)
    return question.text[start.start() : stranded.end() if stranded else end], held


def difference(evidence: Evidence) -> Answer | None:
    question = evidence.question
    if question.operation != "difference":
        return None
    found = []
    for clue in evidence.everything[:4]:  # each may lack a name that the other holds
        amounts = words.quantities_in(clue.text, clue.memory)
        if question.has("HOW_MANY"):
            amounts = [each for each in amounts if each.dimension != MONEY]
        if amounts and (clue.coverage >= 0.2 or clue.score >= 0.6):
            found.append((clue, max(amounts, key=lambda each: bool(each.dimension))))
    if len(found) < 2 or evidence.similarity(found[0][0].text, found[1][0].text) < 0.35:
        return None
    (one, first), (other, second) = found[:2]
    unit = max(first, second, key=lambda each: bool(each.dimension))
    if first.dimension and second.dimension and first.unit != second.unit:
        return None
    unit = unit if unit.dimension else replace(unit, unit="")
    low, high = sorted(each.value for each in settled([first, second]))
    figures = (spelt(question, value, unit) for value in (high - low, high, low))
    text = question.language.say("difference", *figures)
    return cited(text, (*one.sources, *other.sources))
