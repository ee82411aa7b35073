"""When something happened, or will."""

import re
from dataclasses import replace
from typing import NamedTuple

from lapel_shared.answer.clues import Clue
from lapel_shared.answer.evidence import WHOLE, Evidence
from lapel_shared.answer.question import Question
from lapel_shared.answer.wording import Answer, chinese_day, quoted, stated
from lapel_shared.answer.words import NUMBER, term_set
from lapel_shared.language.base.span import around
from lapel_shared.language.base.tense import direction_of
from lapel_shared.language.when import Span, describe, find_spans, is_plan
from lapel_shared.memory import Episodic

_RECURRING = re.compile(
    r"\b(?:every|each|daily|birthday|anniversary|\w+days|opens|closes)\b|每|生日|纪念日", re.I
)
_MOVED = re.compile(
    r"\b(?:moved|rescheduled|postponed|pushed|changed)\b.*\b(?:to|until)\b|改到|推迟"
)
_FIRST_DAY = re.compile(r"\b(?:from|on) (?:the )?(\d\d?)(?:st|nd|rd|th)? ?(?:to|until|[-–]) ?$")
_LASTED = re.compile(rf"\bfor (?:\w+ )??((?:{NUMBER}|an?) (?:day|week|month|year)s?)", re.I)


class _Dated(NamedTuple):
    clue: Clue
    span: Span
    score: float
    told: bool  # named in words, rather than taken from the time of capture


def find(evidence: Evidence) -> Answer | None:
    question = evidence.question
    if question.kind != "date":
        return None
    dated = [each for clue in evidence.clues if (each := _dated(question, clue))]
    if not dated and question.tense == "past":
        return None
    if not dated:
        habit = evidence.best(lambda clue: re.search(r"\b(?:every|\w+days)\b|每", clue.sentence))
        return quoted(question, habit) if habit else None
    best = max(dated, key=lambda each: each.score)
    level = [
        each
        for each in dated
        if each.clue.coverage >= max(WHOLE, best.clue.coverage) and each.score >= best.score - 0.25
    ] or [best]
    if question.says(r"\bfirst\b|第一次"):
        best = min(level, key=lambda each: each.span.start)
    elif question.tense != "past":
        best = max(level, key=lambda each: each.clue.memory.time)
    elif question.personal or question.says(r"\blast\b|上次"):
        best = max(level, key=lambda each: each.span.start)
    if best.told and _RECURRING.search(best.clue.sentence) and question.tense != "past":
        relative = re.search(r"(?i)day|next|last|this|[今明昨后]天|周", best.span.text)
        if not relative or re.search(r"(?i)every|each|每", best.clue.sentence):
            return quoted(question, best.clue)  # it has no one year
    return stated(question, _spelled(question, best), best.clue)


def _dated(question: Question, clue: Clue) -> _Dated | None:
    memory, body = clue.memory, clue.memory.body
    spans, score, told = clue.spans, clue.score + 0.15, True
    if question.tense == "future" or (not question.tense and _MOVED.search(clue.sentence)):
        spans = find_spans(clue.sentence, memory.time, prefer="future")
    if isinstance(body, Episodic) and body.occurred_at:
        spans = spans or [around(body.occurred_at, "day")]
    if (
        not spans
        and question.says(r"\b(?:start|begin|get)\b")
        and (lasted := _LASTED.search(clue.sentence))
    ):
        spans = find_spans(f"{lasted[1]} ago", memory.time)
    if not spans:
        spans = [span for near in clue.nearby for span in find_spans(near, memory.time)][:1]
        score -= 0.1
    timed = question.says(r"\bwhat time\b|几点")
    if timed:
        spans = [span for span in spans if span.grain in ("minute", "hour")]
    planned = is_plan(clue.sentence)
    if not spans:
        witnessed = memory.provenance == "seen" or bool(memory.thread)
        happened = witnessed or direction_of(clue.sentence) == "past"
        if question.tense != "past" or planned or not happened or question.says(r"\bborn\b"):
            return None
        spans, told = [around(memory.time, "minute" if timed else "day")], False
        score -= 0.1
    span = _meant(question, clue, spans)
    ahead = planned or span.start > memory.time
    if question.tense == "past" and not question.says(r"\bplan"):
        if span.start > question.now:
            return None
        score -= 0.4 * ahead
    elif span.end <= question.now:
        score -= 0.1 if ahead else 0.4
        if question.says(r"\bnext\b|下次") and not ahead:
            return None
    return _Dated(clue, span, score, told)


def _meant(question: Question, clue: Clue, spans: list[Span]) -> Span:
    """Of several times, the one moved to, or else the one in the clause asked about."""
    if len(spans) == 1:
        return spans[0]
    if _MOVED.search(clue.sentence):
        return spans[-1]
    clauses = re.split(r"[,;] |，| and | but ", clue.sentence)

    def shared(span: Span) -> int:
        return max(
            (len(term_set(c) & question.stems) for c in clauses if span.text in c), default=0
        )

    return max(spans, key=shared)


def _spelled(question: Question, dated: _Dated) -> str:
    span = dated.span
    if span.grain == "part":
        span = replace(around(span.start, "day"), text=span.text)
    if not question.chinese:
        text = describe(span)
        if first := _FIRST_DAY.search(dated.clue.sentence.partition(span.text or "\n")[0]):
            text = f"{first[1]} to {text}"
        if question.tense == "past" and dated.told and span.start > dated.clue.memory.time:
            return f"It was planned for {text}"
        return text if dated.told or dated.clue.memory.provenance == "seen" else f"Around {text}"
    start = span.start
    if span.grain in ("year", "month", "season"):
        return f"{start.year}年" + ("" if span.grain == "year" else f"{start.month}月")
    endings = {
        "minute": f"{start:%H:%M}",
        "hour": f"{start:%H:%M}",
        "week": "那一周",
        "weekend": "那个周末",
    }
    return chinese_day(start) + endings.get(span.grain, "")
