"""The wearer's routines, asked for by the day or the time of day."""

import re

from lapel_shared.answer.evidence import Evidence
from lapel_shared.answer.wording import Answer
from lapel_shared.memory import Memory, Procedural
from lapel_shared.text.terms import terms

_ASKED = re.compile(
    r"(?:what(?:['’]s| is| are)|tell me|describe) my (?P<which>[\w ]*?) ?routines?(?P<when> .+)?"
    r"|what do i (?:usually|normally|typically) do(?P<usually> .+)"
    r"|我的?(?P<zh>.{0,8}?)(?:的?(?:例行公事|日常|习惯|惯例|作息)是|(?:通常|一般)都?会?[做干]些?)什么"
)
_UNTELLING = frozenset(terms("in on at the a an usual daily normal typical every each"))
_IN_ENGLISH = {
    "早上|早晨|上午|晨间": "morning", "下午": "afternoon", "晚上|晚间|傍晚|夜里": "evening",
    "工作日": "weekday", "周一|星期一": "monday", "周二|星期二": "tuesday",
    "周三|星期三": "wednesday", "周四|星期四": "thursday", "周五|星期五": "friday",
    "周六|星期六": "saturday", "周日|星期[日天]": "sunday", "每天|平时|[的每]": "",
    r"\b(?:night|bedtime)\b": "evening",
}  # fmt: skip
_MOST_TOLD = 3


def find(evidence: Evidence) -> Answer | None:
    question, scope = evidence.question, evidence.scope
    if not (match := _ASKED.fullmatch(question.text.casefold().strip(" ?？.。"))):
        return None
    which = " ".join(filter(None, match.groups()))
    for pattern, word in _IN_ENGLISH.items():
        which = re.sub(pattern, f" {word} ", which)
    wanted = set(terms(which)) - _UNTELLING
    known = [
        (memory, body)
        for memory in evidence.store.memories(t for t in scope.types if t == "procedural")
        if isinstance(body := memory.body, Procedural)
        and body.entry_type == "routine"
        and scope.start <= memory.time.timestamp() < scope.end
    ]
    found = [(memory, body) for memory, body in known if wanted <= set(terms(body.goal))]
    if not found:
        return _none_then(evidence, known, wanted)
    # One that the wearer dictated has a single source, and outranks any that was observed.
    found.sort(key=lambda each: (len(each[0].sources) > 1, -each[0].time.timestamp()))
    told = [
        f"{body.goal}: " + " ".join(f"{n}. {s.rstrip('.。')}." for n, s in enumerate(body.steps, 1))
        for _, body in found[:_MOST_TOLD]
    ]
    return Answer(" ".join(told), tuple(m for m, _ in found[:_MOST_TOLD]))


def _none_then(
    evidence: Evidence, known: list[tuple[Memory, Procedural]], wanted: set[str]
) -> Answer | None:
    """The other kinds ignore the time of day, and would offer the morning's for the evening's."""
    if not known or not wanted <= set(terms(" ".join(_IN_ENGLISH.values()))):
        return None
    hits = evidence.search(evidence.scope)
    if any(hit.memory.is_source and wanted <= set(terms(hit.text)) for hit in hits):
        return None
    chinese = evidence.question.chinese
    opening = "那个时间没有发现规律。已知的有：" if chinese else "I know of none then, only: "
    goals = "; ".join(body.goal for _, body in known[:_MOST_TOLD])
    return Answer(f"{opening}{goals}.", tuple(memory for memory, _ in known[:_MOST_TOLD]))
