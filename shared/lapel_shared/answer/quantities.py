"""Amounts of money, counts, ages and durations that were said or written."""

import re

from lapel_shared.answer.clues import Clue
from lapel_shared.answer.evidence import WHOLE, Evidence
from lapel_shared.answer.wording import Answer, stated
from lapel_shared.answer.words import HAN_NUMBER, NUMBER, term_set
from lapel_shared.language.when import is_plan
from lapel_shared.text.placeholders import without_ids

_MONEY = (
    rf"(?:[$€£¥₹]|\b(?:RM|USD|EUR|GBP|CHF|Rs) ?)\d+(?:[.,]\d+)*k?|{HAN_NUMBER}(?:块钱?|元)"
    rf"|\b{NUMBER} ?(?:[€£$]|(?:euros?|dollars?|pounds?|bucks|quid|yen|yuan|rupees"
    r"|francs|eur|usd)\b)"
)
_MEASURE = (
    rf"\b{NUMBER} ?(?:%|(?:percent|[mk]?g|grams?|kilo\w*|[mc]?l|lit\w+|[kcm]?m|met(?:re|er)s?"
    r"|miles?|cups?|\w*spoons?|lbs?|feet|foot|inch\w*)\b)"
)
_PATTERNS = {
    "amount": rf"{_MONEY}|{_MEASURE}|(?:(?<=paid )|(?<=cost )|(?<=costs )|(?<=spent )|(?<=is )"
    r"|(?<=was ))\d+(?:[.,]\d+)*\b",
    "duration": rf"\b(?:(?:about|almost|nearly|over) )?(?:{NUMBER}|half an?|an?|a few|a couple of"
    r"|several)(?: and a half)?[ -](?:second|minute|min|hour|day|night|week|month|year|decade)s?\b"
    rf"(?: and a half)?(?![ -]old)|\bsince (?:\d{{4}}|last \w+|(?-i:[A-Z])\w+(?: \w+ \d+)?)"
    rf"|(?<!\d)(?!\d{{4}}年){HAN_NUMBER}个?半?(?:年|个月|周(?![一二三四五六日])|星期|天|小时|分钟)",
    "age": rf"\b{NUMBER}[ -](?:years?|months?)[ -]old|{HAN_NUMBER}岁|(?:(?<=is )|(?<=am )|(?<='m )"
    rf"|(?<='s )|(?<=turned )|(?<=turns )|(?<=aged )){NUMBER}\b(?! ?(?:cm|kg|min))",
    "count": rf"{_MEASURE}|\b(?:{NUMBER}|once|twice)\b(?: [a-z]+){{0,2}}"
    rf"|{HAN_NUMBER}(?:[个只本次位件张口辆人米]|厘米|cm)",
}


def find(evidence: Evidence) -> Answer | None:
    question = evidence.question
    if question.kind not in _PATTERNS:
        return None
    if clue := evidence.best(lambda clue: _quantity(evidence, clue)):
        return stated(question, _quantity(evidence, clue), clue)
    if question.says(r"\bhow many times\b|几次|多少次"):
        whole = (c for c in evidence.clues if c.coverage >= WHOLE and not is_plan(c.sentence))
        if times := list({clue.origin.id: clue for clue in whole}.values()):
            times.sort(key=lambda clue: clue.origin.time, reverse=True)
            text = f"至少{len(times)}次" if question.chinese else f"At least {len(times)}"
            return stated(question, text, *times)
    return None


def _quantity(evidence: Evidence, clue: Clue) -> str:
    """Of those in the sentence, the one in the clause that says most of the question."""
    question, found = evidence.question, []
    sentence = clue.sentence
    for span in clue.spans if question.kind != "duration" else ():
        sentence = sentence.replace(span.text, ",")
    for clause in re.split(r"[,;] |，| and (?!a half)| but ", without_ids(sentence)):
        for match in re.finditer(_PATTERNS[question.kind], clause, re.I):
            said = match[0]
            if question.kind == "count" and question.focus:
                counted = question.focus.split()[-1]
                forms = next(
                    (t.forms for t in question.terms if t.word == counted), term_set(counted)
                )
                parts = said.split()
                ends = [n for n, part in enumerate(parts) if term_set(part) & (forms | {"twice"})]
                if not ends and not (clue.prompt and len(clue.terms) < 5):
                    continue
                said = " ".join(parts[: ends[0] + 1]) if ends else parts[0]
            found.append((len(term_set(clause) & question.stems), said))
    return max(found, key=lambda pair: pair[0])[1] if found else ""
