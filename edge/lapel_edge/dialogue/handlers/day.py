"""Recognises questions about the wearer's own day, and about what recurs in it.

The patterns match whole questions in the first person, so that any other goes on to the search.
"""

import re
from datetime import datetime

from lapel_edge.device import Device
from lapel_shared import language
from lapel_shared.answer import Answer
from lapel_shared.language.when import find_spans

_DAY = re.compile(
    r"(?:what (?:did i (?:do|get up to)|was i (?:doing|up to)|have i (?:done|been doing))"
    r"|(?:summari[sz]e|recap|tell me about|how was) my(?: day)?)(?: (?:on|in|at|during|over|for))?"
    r"(?: the)?|我?在?都?(?:做|干|忙)了?些?(?:什么|啥|嘛)(?:事情?)?了?"
    r"|(?:总结|回顾)(?:一下)?我?的?一?天?"
)
_THERE = r"(?:(?:go|gone|went|been|come|be) )?(?:to|at|in) |visit(?:ed)? "
_HOW_OFTEN = re.compile(
    r"how (?:often|many times) (?:do|did|have|am|was) i (?:been (?=\w+ing\b))?(?P<what>.+)"
    r"|我(?:一般|通常)?(?:多久|多长时间)(?P<what2>.+?)一次(?P<rest2>.*)"
    r"|我(?:一共|总共)?(?P<what3>.+?)[过了]?(?:几|多少)次(?P<rest3>.*)"
)
_WHEN_LAST = re.compile(
    r"when (?:(?:was|did) i last|was the last time (?:that )?i(?: was)?) (?P<what>.+)"
    r"|我(?:上一?次|最近一次|最后一次)(?P<what2>.+?)是?在?(?:什么时候|哪天)"
    r"|(?:上一?次|最后一次)我(?P<what3>.+?)是?在?(?:什么时候|哪天)"
)
_BEFORE = re.compile(
    r"have i (?:ever )?(?P<what>(?:been|seen|visited) .+?) before"
    r"|我(?:以前|之前)?(?P<what2>[来去到]过.+?)吗"
)
_PLACE = re.compile(rf"(?:{_THERE}|[去在到来]过?)(?P<name>.+)")
_HERE = re.compile(
    r"(?:(?:been|come|came|be|seen?|saw|at|in|to|visit(?:ed)?) )*"
    r"(?:here|this(?: place| scene| room| view)?)|[来到在]过?(?:这里|这儿|这个地方|这)"
)
_WITH_PEOPLE = re.compile(r"\b(?:meet|met|see|seen|saw|talk|talked|speak|spoke|spoken)\b|见|聊")
_CUE = re.compile(r"\b(?:i|my)\b|我|什么|总结|回顾")


def answer(device: Device, question: str, now: datetime) -> Answer | None:
    asked = question.casefold()
    if len(asked) > 200 or not _CUE.search(asked):
        return None
    spans = find_spans(question, now, prefer="past")
    if len(spans) > 1:
        return None
    span = spans[0] if spans else None
    if span:
        asked = asked.replace(span.text.casefold(), " ")
    chinese = bool(re.search("[\u4e00-\u9fff]", question))
    asked = ("" if chinese else " ").join(asked.split()).strip(" ?？.。!！呢,，")

    if _DAY.fullmatch(asked) and (span or asked.endswith("day")):
        from lapel_edge.dialogue.handlers.day_replies import what_was_done

        return what_was_done(device, span, now, language.of(question))
    for pattern in (_HOW_OFTEN, _WHEN_LAST, _BEFORE):
        if match := pattern.fullmatch(asked):
            from lapel_edge.dialogue.handlers.day_replies import Recurrence

            what = "".join(filter(None, match.groups()))
            recurrence = Recurrence(
                device, span, now, language.of(question), counting=pattern is _HOW_OFTEN
            )
            if _HERE.fullmatch(what):
                return recurrence.here()
            if place := _PLACE.fullmatch(what):
                return recurrence.of(place["name"], place=True)
            return None if _WITH_PEOPLE.search(what) else recurrence.of(what, place=False)
    return None


def obey(device: Device, text: str, now: datetime) -> Answer | None:
    return None
