"""Answers that take two memories: one says who or what a phrase means, the other the rest."""

import re
from collections.abc import Callable

from lapel_shared.answer import people
from lapel_shared.answer.clues import Clue, gather
from lapel_shared.answer.evidence import Evidence
from lapel_shared.answer.question import analyse
from lapel_shared.answer.wording import Answer
from lapel_shared.answer.words import HAN_ROLE, PEOPLE, PROPER, names_in, term_set


def through_a_name(evidence: Evidence, ask: Callable[[Evidence], Answer | None]) -> Answer | None:
    """Asks again about "Priya" where the question said "my dentist"."""
    question = evidence.question

    def about(text: str) -> Evidence:
        return Evidence(evidence.store, analyse(text, question.now), evidence.scope)

    for role in re.finditer(
        rf"\b(?:[Mm]y|the|{PROPER}'s) (\w+)|我的?(?:{HAN_ROLE})", question.text
    ):
        if role[1] and not term_set(role[1]) & PEOPLE:
            continue
        naming = about(f"What is {role[0]} called?" if role[1] else f"{role[0]}叫什么？")
        for clue in naming.clues[:3]:
            name = people.who(naming.question, clue)
            if not name or not _equates(clue.sentence, role[1] or role[0][-2:], name):
                continue
            for called in dict.fromkeys([name, name.split()[0], name.split()[-1]]):
                if called[-1] != "." and (
                    found := ask(about(question.text.replace(role[0], called)))
                ):
                    cited = {memory.id: memory for memory in (*found.sources, *clue.sources)}
                    return Answer(found.text, tuple(cited.values()))
    return None


def name_of(evidence: Evidence, phrase: str, clue: Clue) -> tuple[str, Clue] | None:
    """The name that another memory gives to a phrase such as "her home country"."""
    vague = re.fullmatch(r"(?:\w+ )?(?:my|your|his|her|their|our) ([a-z ]+)", phrase)
    if not vague:
        return None
    noun, names = vague[1], evidence.question.names
    named = re.compile(
        rf"\b{noun}(?:,| is| was| of| -) ({PROPER})|({PROPER})(?:,| is) \w+ {noun}\b"
    )
    hits = evidence.search(evidence.scope, " ".join([*names, noun]))
    for other in gather(evidence.store, evidence.question, hits):
        match = named.search(other.sentence)
        if not match or other.origin.speaker != clue.origin.speaker:
            continue
        name = match[1] or match[2]
        if set(names_in(other.sentence)) <= {name, *names} or other.origin.thread:
            return name, other
    return None


def _equates(sentence: str, role: str, name: str) -> bool:
    role, name = re.escape(role), re.escape(name)
    return bool(
        re.search(
            rf"{role}(?:'s name)?,? ?(?:is |was )?(?:called |named |名?叫|的名字[是叫])?{name}"
            rf"|{name}(?:,| is) \S+ (?:new )?{role}",
            sentence,
            re.I,
        )
    )
