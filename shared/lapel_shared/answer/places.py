"""Where something is, was left, or happened."""

import re

from lapel_shared.answer import joins
from lapel_shared.answer.clues import Clue
from lapel_shared.answer.evidence import WHOLE, Evidence
from lapel_shared.answer.question import Question
from lapel_shared.answer.wording import Answer, listed, quoted, stated
from lapel_shared.answer.words import PROPER, names_in, term_set
from lapel_shared.language.when import is_plan
from lapel_shared.memory import Episodic

_PLACE = re.compile(
    r"\b(?P<lead>(?i:in|at|on|under|behind|beside|inside|near|next to|by|into|onto|outside|to|from"
    r"|opposite|visited|visiting|(?<=work )for|(?<=works )for))"
    r" (?P<place>(?:(?:the|a|an|my|our|his|her|their|your|top|level|floor|room|gate|row|platform) "
    r"|(?=[A-ZÀ-Þ\[\d])|(?=home|work|school))[^,;!?()]*?)"
    r"(?= (?:and|but|because|so|when|while|with|for|last|this|after|before|since|as|which|where|now"
    r"|to|from|again|instead|-)\b|\s*[,;!?()]|\.?$|(?<=[a-z])(?<![:\w]{12})\])"
    r"|(?:地[点方]是在?|老家是|家乡是|来自|(?<![现正])在|搬到|[放停]到|去)了?(?!的)(?P<han>[^，。！,的了]{2,14}?(?:的[^，。了]{1,6}?)?)"
    r"(?=[，。！,了呢]|的?$|的。|遇|见|买|吃|上班|工作|举[行办]|开会|出差)"
)
_NO_PLACE = re.compile(
    r"^(?:the|a|an|my) (?:moment|time|way|end|while|lot|morning|evening|future|past|same)\b"
    r"|^\d+ ?[ap]m"
)
MISLAID = (
    r"\b(?:leave|left|put|park\w*|last s(?:ee|aw)|keep)\b"
    r"|^where(?:'s| is| are) (?:my|the|our)\b|[放停]"
)
_NUMBERED_PART = re.compile(
    r"(?:, [A-Za-z]+ (?:[A-Z]?\d+[A-Za-z]?|[A-Z])(?=[,.]|$))+"
)  # ", bay 12"
_LYING = re.compile(rf"\b(?:upstairs|downstairs|outside|with {PROPER})")


def find(evidence: Evidence) -> Answer | None:
    question = evidence.question
    if question.kind != "place":
        return None
    placed = [clue for clue in evidence.clues if _place(question, clue)]
    clue = evidence.best(lambda clue: clue in placed)
    if question.says(MISLAID):
        # Whatever the verb, the latest mention of the thing itself says where it is.
        thing = [term.forms for term in question.terms if term.weight >= 1]
        mentions = [c for c in placed if all(map(c.holds, thing)) and not is_plan(c.sentence)]
        clue = max(mentions if thing else [], key=lambda c: (c.memory.time, c.score), default=clue)
    if not clue:
        said = evidence.best(lambda clue: clue.origin.thread and names_in(clue.sentence[1:]))
        return quoted(question, said) if said else None
    if question.says(r"^where (?:has|have)\b|哪些"):
        every = {_place(question, c): c for c in placed if c.coverage >= WHOLE}
        if len(every) > 1:
            return stated(question, listed(question, list(every)), *every.values())
    place = _place(question, clue)
    if named := joins.name_of(evidence, place, clue):
        return stated(question, named[0], clue, named[1])
    return stated(question, place, clue)


def _place(question: Question, clue: Clue) -> str:
    sentence = clue.sentence
    for span in clue.spans:
        sentence = re.sub(
            rf"(?:\b(?:on|at|in|by) )?{re.escape(span.text)}",
            "" if question.chinese else ",",
            sentence,
        )
    source = question.says(r"\bfrom\b")
    found = []
    for match in _PLACE.finditer(sentence):
        lead, place = (match["lead"] or "").lower(), (match["place"] or match["han"]).strip()
        if _NO_PLACE.match(place) or term_set(place) - {"the", "my", "a"} <= question.stems:
            continue
        if lead not in ("", "to", "for", "from", "visited", "visiting") and not question.says(
            r"\blive\b"
        ):
            place = f"{lead} {place}"
        if narrower := _NUMBERED_PART.match(sentence, match.end()):
            place += narrower[0]
        if lead == "to" and re.search(r"(?i)\b(?:gave|lent|handed)\b", sentence):
            place = f"with {place}"
        if clue.memory.provenance == "wearer":
            place = re.sub(r"\bmy\b", "your", place)
        clause = re.split(r"[;，]|, | and | but ", sentence[: match.start()])[-1]
        shared = sum(bool(term.forms & term_set(clause)) for term in question.terms)
        found.append(((lead == "from") == source, shared, place))
    if found:
        return max(found, key=lambda each: each[:2])[2]
    if lying := _LYING.search(sentence):
        return lying[0] if question.says(MISLAID) else ""
    if clue.prompt and re.search(r"(?i)\bwhere\b|哪", clue.prompt.text) and len(clue.terms) < 6:
        return clue.sentence
    body = clue.origin.body
    happened_there = question.tense == "past" or clue.origin.provenance == "seen"
    return body.place if isinstance(body, Episodic) and happened_there else ""
