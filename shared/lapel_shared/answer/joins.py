"""Answers that take two memories: one says whom a phrase means, or each gives an amount."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from lapel_shared.answer import lookup, words
from lapel_shared.answer.clues import Clue
from lapel_shared.answer.evidence import Evidence
from lapel_shared.answer.question import cue
from lapel_shared.answer.reading import ENOUGH, read
from lapel_shared.answer.tallies import settled, spelt
from lapel_shared.answer.wording import Answer, cited
from lapel_shared.language.stop_words import STOP_WORDS

_MOST_TRIED = 2


def through_a_name(evidence: Evidence, ask: Callable[[Evidence], Answer | None]) -> Answer | None:
    """Asks again about "Priya" where the question said "my dentist"."""
    question = evidence.question
    for phrase, clue in list(_descriptions(evidence))[:_MOST_TRIED]:
        naming = evidence.about(question.grammar.WHO_IS.format(phrase))
        found = read(naming, naming.weighed(clue))
        if found.trust < ENOUGH or not found.words:
            continue
        found = lookup.newest(naming, found)
        name = " ".join(word for word in found.words.split() if evidence.news(word))
        if not 0 < len(name.split()) <= 3:
            continue
        again = evidence.about(question.text.replace(phrase, name.title(), 1))
        told = ask(again)
        if told and told.coverage >= 0.3 and told.sources[:1] != found.clue.sources[:1]:
            return cited(told.text, (*told.sources, *found.clue.sources), told.coverage)
    return None


def _descriptions(evidence: Evidence) -> Iterator[tuple[str, Clue]]:
    """The runs of a question's words that describe someone, and that one clue accounts for."""
    question = evidence.question
    someone = question.grammar.SOMEONE
    tokens = list(cue("TOKEN").finditer(question.text))
    seen = set()
    for start in cue("DESCRIPTION").finditer(question.text):
        for clue in evidence.everything[:6]:
            end, held = 0, 0
            goes_on = cue("DESCRIBED_FURTHER").match(question.text, start.end())
            last = len(question.text) if goes_on else start.end()
            for token in (each for each in tokens if start.start() <= each.start() < last):
                terms = words.term_set(token[0])
                if token[0].lower() in STOP_WORDS or terms & someone:
                    continue
                if not clue.holds(terms):
                    if held and token.start() >= start.end():
                        break
                    continue
                end, held = token.end(), held + 1
            end = max(end, start.end())
            end += (
                len(stranded[0]) if (stranded := cue("STRANDED").match(question.text, end)) else 0
            )
            phrase, rest = question.text[start.start() : end], question.text[end:]
            is_all = not evidence.about(question.text[: start.start()] + rest).telling
            if (
                held
                and phrase not in seen
                and not (is_all and question.kind in ("person", "thing"))
            ):
                seen.add(phrase)
                yield phrase, clue


def difference(evidence: Evidence) -> Answer | None:
    question = evidence.question
    if question.operation != "difference":
        return None
    found = []
    for clue in evidence.clues[:4]:
        amounts = words.quantities_in(clue.text, clue.memory)
        if amounts and clue.coverage >= 0.2 and not evidence.is_ruled_out(clue):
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
