"""What was paid at a shop, from the receipts seen."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher

from lapel_shared import language
from lapel_shared.answer.evidence import Evidence
from lapel_shared.answer.question import Question
from lapel_shared.answer.records.totals import Row, rows_of, spell, total_of
from lapel_shared.answer.wording import Answer, answer
from lapel_shared.language.when import find_spans
from lapel_shared.memory import Episodic, Memory
from lapel_shared.text.placeholders import without_ids
from lapel_shared.text.terms import fold, words

_SAYS = language.Patterns("records")


@dataclass(frozen=True)
class _Receipt:
    memory: Memory
    rows: list[Row]
    total: int
    match: float


def find(evidence: Evidence) -> Answer | None:
    question = evidence.question
    if question.kind != "amount":
        return None
    named = [*words(" ".join(question.names)), *(term.word for term in question.terms)]
    shop = [word for word in named if not _SAYS.NOT_THE_SHOP.fullmatch(word)]
    if not (shop or question.span or _SAYS.PAYING.search(question.text)):
        return None
    found = []
    for memory in (hit.memory for hit in evidence.hits):
        if not memory.is_source or memory.text.count("\n") < 2 or len(memory.text) > 6000:
            continue
        rows = rows_of(memory.text)
        place = memory.body.place if isinstance(memory.body, Episodic) else ""
        if (total := total_of(rows)) and _in_time(question, memory):
            found.append(_Receipt(memory, rows, total, _match(shop, f"{place} {memory.text}")))
    best = max(found, key=lambda each: (each.match, each.memory.time), default=None)
    if not best or best.match < 0.75:
        return None
    memory = best.memory
    same = [each for each in found if each.match == best.match]
    if len(same) > 1 and (_SAYS.SEVERAL.search(question.text) or (question.span and not shop)):
        return _added_up(question, same, memory)
    cents, what = _part_asked(question, best, shop)
    if cents is None:
        return None
    text = question.language.say("on_receipt", spell(cents, memory.text), what)
    return answer(question, text, memory, [memory])


def _added_up(question: Question, receipts: list[_Receipt], newest: Memory) -> Answer:
    sums: dict[str, list[_Receipt]] = {}
    for each in receipts:  # currencies are never added to each other
        sums.setdefault(re.sub(r"[\d.]", "", spell(0, each.memory.text)), []).append(each)
    text = " + ".join(spell(sum(r.total for r in rs), rs[0].memory.text) for rs in sums.values())
    text = question.language.say("over_receipts", text, len(receipts))
    return answer(question, text, newest, [each.memory for each in receipts])


def _part_asked(question: Question, receipt: _Receipt, shop: list[str]) -> tuple[int | None, str]:
    at_shop = language.either("records.AT_SHOP")
    for role, cue in language.keyed("records.RECEIPT_PARTS").items():
        if question.says(cue) and not question.says(f"(?:{at_shop})(?:{cue})"):
            return next((row.cents for row in receipt.rows if row.role == role), None), role
    item = re.search(question.language.get("records.ITEM"), question.text)
    wanted = [word for word in words(item[1]) if word in shop] if item else []
    for row in receipt.rows if wanted else ():
        if not row.role and _match(wanted, row.text) >= 0.9:
            return row.cents, "price"
    return receipt.total, "total"


def _in_time(question: Question, memory: Memory) -> bool:
    if not (span := question.span):
        return True
    printed = [each.start for each in find_spans(memory.text, memory.time, prefer="past")]
    return any(span.start <= time < span.end for time in (memory.time, *printed))


def _match(wanted: list[str], text: str) -> float:
    """How much of a name is in the text, allowing for misread letters and lost spaces."""
    spaced = set(words(without_ids(text)))
    squashed = re.sub(r"[\W_]", "", fold(without_ids(text)))

    def likeness(word: str) -> float:
        if word in spaced or (len(word) > 2 and word in squashed):
            return 1.0
        if len(word) < 5:
            return 0.0
        starts = (
            m.start()
            for m in re.finditer(f"(?={re.escape(word[0])}|.{re.escape(word[1])})", squashed)
        )
        pieces = (squashed[at : at + len(word)] for at in starts)
        best = max((SequenceMatcher(None, word, piece).ratio() for piece in pieces), default=0)
        return best if best >= 0.8 else 0.0

    size = sum(map(len, wanted))
    return sum(len(word) * likeness(word) for word in wanted) / size if size else 1.0
