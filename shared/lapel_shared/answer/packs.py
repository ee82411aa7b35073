"""Answering from other people's packs, whose "I" is never the wearer."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime

from lapel_shared import language
from lapel_shared.answer.answerer import answer_from
from lapel_shared.answer.evidence import WHOLE, Evidence
from lapel_shared.answer.follow_ups import asked_in
from lapel_shared.answer.question import Question
from lapel_shared.answer.records import secrets, steps
from lapel_shared.answer.wording import Answer, answer
from lapel_shared.answer.words import term_set
from lapel_shared.language import Language
from lapel_shared.language.base.tense import direction_of
from lapel_shared.meaning.judges import Judges
from lapel_shared.memory import Episodic, Memory, Semantic
from lapel_shared.store import Store
from lapel_shared.store.passages import EVERYTHING, Scope
from lapel_shared.text.passages import shorten
from lapel_shared.text.placeholders import without_ids

_SAYS = language.Patterns("packs")


def is_about_own_life(question: Question) -> bool:
    """ "Where do I live?" and "Who called today?" are. "How do I bleed a brake?" is not."""
    text = _SAYS.ONLY_ASKING.sub("", question.text)
    if secrets.asked_for(question) and _SAYS.CREDENTIAL.search(text):
        return True
    if _SAYS.HOW_TO.search(text):
        return bool(_SAYS.ME.search(text) and _SAYS.OWN_WAYS.search(text))
    if _SAYS.ME.search(text):
        return bool(_SAYS.MINE.search(text) or question.span or not _SAYS.ADVICE.search(text))
    if not (span := question.span) or question.kind == "steps":
        return False
    # A date with its year may be history. Any other counts from the wearer's present.
    return not (re.search(r"\d{4}", span.text) and (question.terms or question.names))


def speaks_of_asker(question: Question) -> bool:
    return bool(_SAYS.ME.search(_SAYS.ONLY_ASKING.sub("", question.text)))


def speaks_to_persona(question: Question) -> bool:
    return bool(_SAYS.YOU.search(question.text))


def may_inform(question: Question, memory: Memory) -> bool:
    """To "Can I eat walnuts?", an author's own life would pass for the wearer's."""
    if not speaks_of_asker(question):
        return True
    if isinstance(body := memory.body, Episodic):
        # A note can be a tip. But "allergic to walnuts" needs no "I" to settle a yes or a no.
        is_tip = body.event_type == "note" and question.kind != "whether"
        return is_tip and not (_SAYS.ME.search(memory.text) or direction_of(memory.text) == "past")
    return not (memory.type == "semantic" and _SAYS.ME.search(memory.text))


def answer_from_packs(store: Store, question: Question, models: Judges) -> Answer | None:
    """For a question that is not about the wearer's own life."""
    found = _answer(store, question, models)
    if found and speaks_of_asker(question) and not gives_steps(found):
        quotes_a_life = _SAYS.MINE.search(found.text) or _SAYS.MYSELF.search(found.text)
        if quotes_a_life or not all(may_inform(question, each) for each in found.sources):
            return None
    return found and _credited(found, question)


def answer_as_persona(store: Store, question: Question, models: Judges) -> Answer | None:
    """`question` comes from `in_own_words`, and `store` holds the one pack."""
    found = _answer(store, question, models)
    return found and _credited(found, question)


def in_own_words(text: str, names: Sequence[str], now: datetime) -> Question:
    """The question as a persona with these names would put it to itself."""
    text = asked_in(text, now).text
    for name in sorted(names, key=len, reverse=True):
        for without_name in language.every("packs.without_name"):
            text = without_name(text, name)
    as_self = language.table("packs.YOU_TO_I")
    text = _SAYS.YOU.sub(lambda match: as_self.get(match[0].lower(), match[0]), text)
    return asked_in(text, now)


def own_first(own: Answer | None, theirs: Answer | None) -> Answer | None:
    """A pack's clear answer beats a loose one, and its steps follow a mere mention."""
    if not (own and theirs):
        return own or theirs
    if own.coverage < WHOLE <= theirs.coverage:
        return theirs
    if gives_steps(theirs) and not gives_steps(own):
        return Answer(f"{own.text} {theirs.text}", (*own.sources, *theirs.sources))
    return own


def gives_steps(found: Answer) -> bool:
    return found.sources[0].type == "procedural" and found.text.startswith("1. ")


def credit(sources: Iterable[Memory], written_in: Language) -> str:
    """What follows an answer, for each pack that it rests on."""
    packs = dict.fromkeys(memory.pack for memory in sources if memory.pack)
    return "".join(written_in.say("from_pack", pack=pack) for pack in packs)


def _answer(store: Store, question: Question, models: Judges) -> Answer | None:
    evidence = Evidence(store, question, EVERYTHING, models)
    found = steps.find(evidence) or _definition(evidence) or answer_from(evidence)
    # Asked only who someone is, the rules would quote anything at all that they had said.
    if found and not (question.terms or question.span) and question.kind in ("person", "thing"):
        return found if any(name in found.text for name in question.names) else None
    return found


def _definition(evidence: Evidence) -> Answer | None:
    """The fact that is filed under the very name that is asked about."""
    question = evidence.question
    if not (asked := re.fullmatch(question.language.get("packs.WHAT_IS"), question.text, re.I)):
        return None
    for hit in evidence.search(Scope(("semantic",))):
        body = hit.memory.body
        if isinstance(body, Semantic) and term_set(body.name) == term_set(asked[1]):
            return answer(question, f"“{shorten(body.text, 400)}”", hit.memory, [hit.memory])
    return None


def _credited(found: Answer, question: Question) -> Answer:
    # An answer is pieced together, and so could spell a placeholder that no one text holds.
    text = without_ids(found.text + credit(found.sources, question.language))
    return replace(found, text=text)
