"""An answer as it is spoken: the thing asked for, then how it is known."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from lapel_shared.answer.clues import Clue
from lapel_shared.answer.evidence import WHOLE
from lapel_shared.answer.question import Question
from lapel_shared.memory import Episodic, Memory, Resource
from lapel_shared.system.clock import spell_day
from lapel_shared.text.passages import shorten

_LONGEST_QUOTE = 220


@dataclass(frozen=True)
class Answer:
    text: str  # with placeholders, for the device to fill in
    sources: tuple[Memory, ...]
    coverage: float = 1.0  # how much of the question its evidence speaks of


def answer(
    question: Question, thing: str, origin: Memory, sources: Iterable[Memory], coverage: float = 1.0
) -> Answer:
    thing = " ".join(thing.split()).rstrip(",;:，")
    if not thing.endswith((".", "!", "…", "”", "。", "！")):
        thing += "。" if question.chinese else "."
    if not origin.pack:  # packs are credited together, once the answer is whole
        thing += ("" if question.chinese else " ") + _attribution(question, origin)
    return Answer(thing, tuple({memory.id: memory for memory in sources}.values()), coverage)


def stated(question: Question, thing: str, clue: Clue, *also: Clue) -> Answer:
    """A detail lifted from a clue. A loose match is quoted too, for the wearer to judge."""
    if thing.split()[0].isalpha():
        thing = thing[0].upper() + thing[1:]
    if clue.coverage < WHOLE:
        thing = f"{thing}: {_quotation(clue.sentence)}"
    sources = [memory for each in (clue, *also) for memory in each.sources]
    return answer(question, thing, clue.origin, sources, clue.coverage)


def quoted(question: Question, clue: Clue, more: str = "") -> Answer:
    quotation = _quotation(f"{clue.sentence} {more}")
    return answer(question, quotation, clue.origin, clue.sources, clue.coverage)


def listed(question: Question, items: Sequence[str]) -> str:
    if question.chinese:
        return "、".join(items)
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def chinese_day(time: datetime) -> str:
    return f"{time.year}年{time.month}月{time.day}日"


def _quotation(sentence: str) -> str:
    return f"“{shorten(sentence, _LONGEST_QUOTE)}”"


def _attribution(question: Question, origin: Memory) -> str:
    body, time = origin.body, origin.time.astimezone(question.now.tzinfo)
    place = body.place if isinstance(body, Episodic) else ""
    title = shorten(body.title, 60) if isinstance(body, Resource) else ""
    if question.chinese:
        day = chinese_day(time) + (f"在{place}" if place else "")
        if title:
            return f"来自{day}添加的《{title}》。"
        if origin.provenance == "overheard":
            return f"{origin.speaker or '有人'}于{day}所说。"
        return f"{day}所见。" if origin.provenance == "seen" else f"来自你{day}的记录。"
    day = (f"at {place} " if place else "") + f"on {spell_day(time)}"
    if title:
        return f"From “{title}”, added {day}."
    if origin.provenance == "overheard":
        return f"Said by {origin.speaker} {day}." if origin.speaker else f"Overheard {day}."
    if origin.provenance == "seen":
        return f"Seen {day} at {time:%H:%M}."
    return f"You noted it {day}." if origin.provenance == "wearer" else f"Added {day}."
