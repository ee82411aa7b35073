"""Whether a sentence looks back or ahead."""

import re
from typing import Literal

Direction = Literal["past", "future"]

_PLAN = re.compile(
    r"\b(?:(?<!\bthe )(?<!\bmy )(?<!\bfree )will|won['’]t|shall|gonna|\w+['’]ll|tomorrow|tmrw?"
    r"|(?:am|is|are|\w+['’](?:m|re|s)) (?:\w+ )?(?:going|about|due|off|scheduled) to"
    r"|(?:plan|plans|planning|intend|intends|hope|hoping|aiming) (?:to|on)|planning|going to be"
    r"|(?:need|needs|have|has|want|wants|remember|forget) to|wanna|must|let['’]s|remind me"
    r"|thinking (?:of|about) \w+ing|looking forward|can['’]t wait|upcoming|coming up|from now"
    r"|(?:am|is|are|\w+['’](?:m|re|s)) \w+ing [^.,]{0,60}"
    r"(?:on [a-z]+day|tonight|later|soon|weekend)"
    r"|(?<!\bthe )next (?:week|month|year|time|spring|summer|autumn|fall|winter"
    r"|mon|tue|wed|thu|fri|sat|sun)\w*)\b"
    r"|打算|计划|准备(?!了|好)|将要|将[在于会]|即将|要去|想去|[我们他她][要会将]|提醒我|记得要|别忘"
    r"|明[天早晚年]|后[天年]|(?<![一楼])下个?(?:周|星期|礼拜|月)|(?:天|周|月|年|小时|分钟)[以之]?后"
)
_PAST = re.compile(
    r"\b(?:was|were|did|had|(?:was|were|did)n['’]t|been|went|saw|met|got|took|made|came|left|ate"
    r"|ran|bought|paid|said|told|gave|found|lost|won(?!['’])|spent|spoke|wrote|drove|flew|sent|felt"
    r"|began|broke|brought|caught|drank|heard|kept|lent|rode|sang|slept|sold|swam|taught|wore"
    r"|ago|yesterday|last|since|back in"
    r"|(?<!\bis )(?<!\bam )(?<!\bare )(?<!\bbe )(?<!['’]m )(?<!['’]s )(?<!re )\w{2,}[^\We]ed)\b"
    r"|(?<![为除])了|[去来见吃看到做]过|昨|前天|去年|上个?(?:周|星期|月)|[天周月年]前"
)
_WILL_THE_NAME = re.compile(r"\bWill\b(?! (?:I|you|we|he|she|it|they|the|my|do|be|call)\b)")
# An arrangement is future whatever the tense of the arranging: "I booked a table for Friday".
_ARRANGED = re.compile(
    r"\b(?:booked|scheduled|rescheduled|planned|arranged|postponed|reserved)\b.*\b(?:for|to|until)\b"
    r"|约了|约好|预约|预订|定在"
)


def is_plan(sentence: str) -> bool:
    """Whether the sentence speaks of something intended or still to come."""
    return direction_of(sentence) == "future"


def direction_of(sentence: str) -> Direction | None:
    """None for the present tense, which can point either way."""
    lowered = _WILL_THE_NAME.sub("", sentence).lower()
    past = _PAST.search(lowered)
    if _ARRANGED.search(lowered) and not re.search(r"\b(?:last|ago|did)\b|昨|上周", lowered):
        return "future"
    for plan in _PLAN.finditer(lowered):
        # "Did I have to…" and "was planning to…" are over.
        if not re.search(r"\b(?:did|didn't|was|were|had)(?: \w+)? $", lowered[: plan.start()]):
            return "future"
    return "past" if past else None
