"""What a meeting was about, what it decided and who is to do what, from its minutes."""

import re
from collections.abc import Sequence

from lapel_shared.answer.evidence import Evidence
from lapel_shared.answer.question import Question
from lapel_shared.answer.wording import Answer
from lapel_shared.language.stop_words import STOP_WORDS
from lapel_shared.memory import Memory
from lapel_shared.rules.meetings import MEETING, ActionItem, Point, minutes_of
from lapel_shared.store import Store
from lapel_shared.store.passages import EVERYTHING, Scope
from lapel_shared.system.clock import spell_day
from lapel_shared.text.terms import stem, terms, words

_DECIDED = r"\b(?:what|which|any|list)\b.*\b(?:decided?|decisions?|agreed?|settled?)\b|决定了?什么"
_ACTIONS = (
    r"\baction (?:items?|points?)\b|\b(?:next steps|to-?dos?|tasks|follow-?ups)\b.*\bmeeting\b"
    r"|行动项|待办"
)
_SUMMARY = (
    r"\b(?:summari[sz]e|summary|recap|minutes (?:of|from)|(?:key|main) points|what happened"
    r"|what (?:did we|was) (?:discuss|talk|cover)\w*)\b.*\bmeeting\b"
    r"|\bwhat was\b.*\bmeeting about\b|\bmeeting (?:summary|minutes|notes)\b|总结.*会|会议?.*总结"
)
_FRAMING = """
    decide decision agree settle action item point step next todo task follow ups summarise
    summarize summary recap minutes key main happen discuss talk cover meeting last latest recent
    make list give show tell team group whole notes open finally regarding get take reach
"""
_FRAME = {stem(word) for word in _FRAMING.split()}
_HAN_FRAMING = "决定|什么|行动项|待办|总结|会议|上次|我们|关于|一下|哪些|[了的有是我]"
_MOST_MEETINGS, _MOST_TOLD = 200, 8
_LINES_BACK = 2  # "let's go with that" is about what was said just before


def meetings_in(store: Store, scope: Scope = EVERYTHING, limit: int = -1) -> list[Memory]:
    """Their current episodes, newest first."""
    meetings = store.select(type="episodic", event_type=MEETING).unless(maker="capture").current()
    found = meetings.between(scope.start, scope.end).newest_first().ids(limit)
    return store.get_many(found if "episodic" in scope.types else ())


def find(evidence: Evidence) -> Answer | None:
    question = evidence.question
    kinds = ((_ACTIONS, _actions), (_DECIDED, _decisions), (_SUMMARY, _summary))
    tell = next((tell for pattern, tell in kinds if question.says(pattern)), None)
    if not tell:
        return None
    episodes = meetings_in(evidence.store, evidence.scope, _MOST_MEETINGS)
    if span := question.span:
        episodes = [each for each in episodes if span.start <= each.time < span.end]
    if question.says(r"\b(?:last|latest|most recent) meeting\b"):
        episodes = episodes[:1]
    topic = _topic(question)
    return next(filter(None, (tell(evidence, each, topic) for each in episodes)), None)


def _decisions(evidence: Evidence, episode: Memory, topic: set[str]) -> Answer | None:
    if evidence.question.says(r"\b(?:did|have) I\b"):  # no voice is taken for the wearer's
        return None
    decisions = minutes_of(episode).decisions
    topic = topic - _title_terms(episode) or topic
    found = [each for each in decisions if topic <= set(terms(each.text))]
    found = found or [each for each in decisions if topic <= _context(evidence, episode, each)]
    if not found and topic <= _title_terms(episode):
        found = list(decisions)
    found = found[-_MOST_TOLD:]
    return _told(evidence, episode, " ".join(map(_quoted, found)), found) if found else None


def _actions(evidence: Evidence, episode: Memory, topic: set[str]) -> Answer | None:
    topic = topic - _title_terms(episode)
    items = minutes_of(episode).actions
    found = [each for each in items if topic <= set(terms(f"{each.owner} {each.text}"))]
    if not found:
        return None
    caveat = ""
    if evidence.question.personal:
        name = _wearers_name(evidence.store)
        if mine := [each for each in found if name and name in words(each.owner)]:
            found = mine
        else:
            caveat = "I can't tell which are yours, so here are everyone's. "
    told = " ".join(_task(each, evidence.question) for each in found[:_MOST_TOLD])
    more = f" And {len(found) - _MOST_TOLD} more." if len(found) > _MOST_TOLD else ""
    return _told(evidence, episode, caveat + told + more, found[:_MOST_TOLD])


def _summary(evidence: Evidence, episode: Memory, topic: set[str]) -> Answer | None:
    if not topic <= set(terms(episode.text)):
        return None
    minutes = minutes_of(episode)
    points, decisions, actions = minutes.points[:4], minutes.decisions[-4:], minutes.actions[:4]
    parts = [episode.text.partition("\n")[0], *map(_quoted, points)]
    if decisions:
        parts += ["Decided:", *map(_quoted, decisions)]
    if actions:
        parts += ["To do:", *(_task(each, evidence.question) for each in actions)]
    return _told(evidence, episode, " ".join(parts), [*points, *decisions, *actions])


def _topic(question: Question) -> set[str]:
    text = question.text.replace(question.span.text, " ") if question.span else question.text
    said = words(re.sub(_HAN_FRAMING, " ", text))
    return {stem(word) for word in said if word not in STOP_WORDS} - _FRAME


def _title_terms(episode: Memory) -> set[str]:
    title = re.match(r"Meeting: (.*?)(?:, with |\. |\.?$)", episode.text.partition("\n")[0])
    return set(terms(title[1])) if title else set()


def _context(evidence: Evidence, episode: Memory, point: Point) -> set[str]:
    at = episode.sources.index(point.source) if point.source else -1
    lines = evidence.store.get_many(episode.sources[max(at - _LINES_BACK, 0) : at + 1])
    return set(terms(" ".join([point.text, point.speaker, *(line.text for line in lines)])))


def _wearers_name(store: Store) -> str:
    """Their first name, if they have given it themselves."""
    for line in store.memories(["core"]):
        if named := re.match(r"(?:My|The wearer's) name is (\w+)", line.text):
            return words(named[1])[0]
    return ""


def _quoted(point: Point) -> str:
    return f"{point.speaker}: “{point.text}”" if point.speaker else _ended(point.text)


def _task(item: ActionItem, question: Question) -> str:
    due = f" (due {spell_day(item.due.astimezone(question.now.tzinfo))})" if item.due else ""
    return _ended(f"{item.owner}: {item.text}{due}".removeprefix(": "))


def _ended(text: str) -> str:
    return text if text.endswith((".", "!", "?", "…", "。")) else f"{text}."


def _told(
    evidence: Evidence, episode: Memory, text: str, entries: Sequence[Point | ActionItem]
) -> Answer:
    day = spell_day(episode.time.astimezone(evidence.question.now.tzinfo))
    lines = evidence.store.get_many(each.source for each in entries)
    return Answer(f"{text} From the meeting on {day}.", (*lines, episode))
