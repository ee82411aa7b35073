"""Who did something, and what someone or something is called."""

import re

from lapel_shared.answer.clues import Clue
from lapel_shared.answer.evidence import WHOLE, Evidence
from lapel_shared.answer.question import Question
from lapel_shared.answer.subjects import by_wearer
from lapel_shared.answer.wording import Answer, listed, quoted, stated
from lapel_shared.answer.words import PEOPLE, names_in, term_set
from lapel_shared.text.placeholders import without_ids

_HAN_NAME = re.compile(r"(?:名叫|名字[叫是]|叫)([^，。！,]{1,16})(?:[，。！,]|$)")
_NAMING = r"\b(?:name|called)\b|叫什么|名字"
_SPEAKING = r"^who (?:said|says|mentioned|told|asked|suggested|recommended)\b"


def find(evidence: Evidence) -> Answer | None:
    question = evidence.question
    if question.kind != "person":
        return None
    if question.names and not question.terms:  # "who is Mia?"
        clue = evidence.best(lambda clue: re.search(r"\b(?:is|my)\b", clue.sentence, re.I))
        return quoted(question, clue) if (clue := clue or evidence.best()) else None
    if not (clue := evidence.best(lambda clue: who(question, clue))):
        # Chinese names have no capitals to tell them by.
        clue = (
            evidence.best()
            if question.chinese and (not question.says(_NAMING) or question.says("[^我]的"))
            else None
        )
        return quoted(question, clue) if clue else None
    if question.span or question.says(r"^who (?:are|were|have)\b|\bnames\b"):
        every = {who(question, c): c for c in evidence.clues if c.coverage >= WHOLE}
        every.pop("", None)
        if len(every) > 1:
            return stated(question, listed(question, list(every)), *every.values())
    return stated(question, who(question, clue), clue)


def who(question: Question, clue: Clue) -> str:
    sentence, origin = without_ids(clue.sentence), clue.origin
    if called := _HAN_NAME.search(sentence):
        # "我上司的单位叫…" names the employer, not the boss.
        owned = re.search(r"[^我]的(\w{2})[^的]*$", sentence[: called.start()])
        return "" if owned and owned[1] not in question.text else called[1]
    speaker = "" if by_wearer(origin) else origin.speaker
    if speaker and question.says(_SPEAKING):
        return speaker
    if question.says(_NAMING) and origin.provenance != "seen" and not clue.prompt:
        names = [name for name in names_in(sentence) if not term_set(name) & question.stems]
        return next((name for name in names if _is_named(question, sentence, name)), "")
    found = []
    for clause in re.split(r"; |, (?:and|but) | but | and (?=\w+ (?:\w+s|will|is)\b)", sentence):
        names = [name for name in names_in(clause) if _is_someone(question, clue, name, clause)]
        if (
            speaker
            and re.match(r"(?:\w+, )?I\b", clause)
            and not (question.names or question.personal)
        ):
            names = [speaker]
        if names:
            pair = len(names) > 1 and re.search(rf"{re.escape(names[0])}(?:,| and) ", clause)
            named = listed(question, names) if pair else names[0]
            found.append((len(term_set(clause) & question.stems), named))
    if found:
        return max(found, key=lambda each: each[0])[1]
    for match in (
        () if question.says(_NAMING) else re.finditer(r"(?i)\b(my|the|our|a) (\w+)", sentence)
    ):
        if term_set(match[2]) & PEOPLE - question.stems or match[2] in (
            "family",
            "parents",
            "team",
        ):
            owner = f"{speaker}'s" if speaker else "your"
            return f"{owner if match[1].lower() == 'my' else match[1]} {match[2]}"
    return ""


def _is_named(question: Question, sentence: str, name: str) -> bool:
    """ "Called Rex", "my dog Rex" and "Rex is my dog" name a dog; "Tom has a dog" does not."""
    before, _, after = sentence.partition(name)
    return bool(
        re.search(r"\b(?:called|named|names?(?:'s| is| are)|titled|is|was) \W?$", before)
        or term_set(" ".join(before.split()[-1:])) & question.stems - {"the", "of"}
        or re.match(r"(?:,| is| was) (?:my|our|the|his|her|\w+'s)\b", after)
    )


def _is_someone(question: Question, clue: Clue, name: str, clause: str) -> bool:
    if term_set(name) & question.stems:
        return False
    before, _, after = clause.partition(name)
    if re.search(r"\b(?:in|at|on|near) (?:the )?$", before):
        return False
    if (
        clue.origin.thread
        and re.search(r"(?:, |\b(?:Hey|Hi|Thanks) )$", before)
        and after[:1] in ",.!"
    ):
        return False  # only spoken to
    # The first word of a sentence has its capital anyway.
    return bool(
        before or re.match(r"\W*$|'s| (?!(?:the|a|an|my|to|with|up|in|on|at|for|of)\b)[a-z]", after)
    ) and not (not before and re.search(r"(?:ing|ly)$", name) and len(name) > 6)
