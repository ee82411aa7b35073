"""Whether a sentence is about the person that a question is about."""

import re

from lapel_shared.answer import words
from lapel_shared.answer.clues import Clue
from lapel_shared.answer.question import Question
from lapel_shared.memory import Episodic, Memory, Semantic
from lapel_shared.text.terms import stem

_I = re.compile(r"\b(?:i|my|me|mine)\b|我(?!们)", re.I)
_WE = re.compile(r"\b(?:we|our|us)\b|我们", re.I)
_YOU = re.compile(r"\b(?:you|your|yours)\b|你", re.I)
_RELATIVE = re.compile(rf"^(?:my|our|\w+'s) (\w+)\b(?! and\b)|^我的?({words.HAN_ROLE})", re.I)
_NAMED = re.compile(
    rf"^({words.PROPER})(?:'s| (?:is|was|has|had|\w+s|\w+ed|went|bought|left|saw|got|paid))\b"
    r"|^(?![今昨明前每上下])([^\W我a-zA-Z]{2,3})(?:住在|喜欢|对\w+过敏|搬到)"
)
_REACTION = re.compile(r"\b(?:sounds|congrat\w+|wow|must (?:be|have)|I bet|proud of you)\b", re.I)
_REPORTED = r"\b(?:say|said|tell|told|think|advice|advise|ask|recommend|suggest|describe)\b|说"


def by_wearer(memory: Memory) -> bool:
    return memory.provenance == "wearer" or memory.speaker.lower() in ("me", "wearer", "我")


def speakers_named(question: Question, speakers: set[str]) -> list[str]:
    """The speakers that a question names, in its order, however it capitalises them."""
    found = {}
    for speaker in speakers:
        first = re.escape(speaker.split()[0])
        pattern = first if words.HAN.search(speaker) else rf"\b{first}s?\b"
        if match := re.search(pattern, question.text, re.I):
            found[speaker] = match.start()
    return sorted(found, key=lambda speaker: found[speaker])


def names_author(question: Question, author: str) -> bool:
    first = author.split()[0]
    return author.casefold() in question.text.casefold() or first in question.names


def fit(question: Question, clue: Clue, speakers: list[str]) -> float:
    """1 if it is about the right person, 0 if about another, and between if it may be either."""
    sentence, speaker = words.plain(clue.sentence), clue.origin.speaker
    if speakers:
        return _fit_to_speaker(question, clue, speakers)
    if question.personal and not question.names:
        another = clue.origin.provenance == "overheard" and not by_wearer(clue.origin)
        if clue.origin.pack and speaker != clue.origin.author:
            return 0  # to a persona, "I" is its author
        body = clue.memory.body
        if another and isinstance(body, Semantic) and body.name == speaker:
            return 0
        if another and _I.search(sentence) and not (_YOU.search(sentence) or _WE.search(sentence)):
            return 0
    scene = isinstance(clue.memory.body, Episodic) and clue.memory.body.event_type == "scene"
    if scene and question.kind == "thing" and question.says(r"\bI (?!see|saw|seen|look)\w"):
        return 0  # what a photo showed is not what the wearer did
    if question.personal or question.names:
        return 0 if _of_a_third_party(question, sentence) else 1
    return 1


def _fit_to_speaker(question: Question, clue: Clue, speakers: list[str]) -> float:
    sentence, speaker = words.plain(clue.sentence), clue.origin.speaker
    mine, yours = _I.search(sentence) or _WE.search(sentence), _YOU.search(sentence)
    together = question.says(r"\b(?:and|both)\b|和") and len(speakers) > 1
    if speaker == speakers[0] or (together and speaker in speakers):
        addressed = len(speakers) > 1 or question.says(_REPORTED)
        if addressed:
            return 1
        if _REACTION.search(sentence) or (yours and not mine):
            return 0.2
        # With no "I" of its own, a remark on what the other just said is about them.
        asked = [term.forms for term in question.terms if term.forms & clue.terms]
        echo = not mine and not clue.prompt and any(forms & clue.heard for forms in asked)
        return 0.4 if echo else 1
    name = re.escape(speakers[0].split()[0])
    # Being spoken to ("Thanks, Ana!") is not being spoken of.
    if words.HAN.search(name):
        spoken_of = re.search(rf"{name}(?![，,！])", sentence)
    else:
        spoken_of = re.search(rf"\b{name}(?:'s| (?!I\b)[a-z])", sentence) or (
            re.search(rf"\b(?:with|to|from|for|and|met|saw) {name}\b", sentence)
        )
    if spoken_of or (not clue.origin.thread and clue.holds(words.term_set(speakers[0]))):
        return 1
    if speaker in speakers:
        return 0.7
    return 0.6 if yours and not mine else 0


def _of_a_third_party(question: Question, sentence: str) -> bool:
    """ "My sister lives in Leeds" says nothing of where I live."""
    if question.kind == "person" or re.search(r"\b(?:I|me|we|us)\b|.我", sentence):
        return False
    if any(name in sentence[1:] for name in question.names):
        return False
    if relative := _RELATIVE.match(sentence):
        role = relative[2] or stem(relative[1].lower())
        if relative[2] or role in words.PEOPLE:
            return role not in question.stems
    if not question.names and (named := _NAMED.match(sentence)):
        name = named[2] or " ".join(words.names_in(named[1]))
        return bool(name) and words.term_set(name).isdisjoint(question.stems)
    return False
