"""Words as questions and their answers are compared by."""

from datetime import datetime

from lapel_shared import language
from lapel_shared.language.base.questions import Quantity
from lapel_shared.language.when import Span, find_spans, is_plan
from lapel_shared.memory import Memory
from lapel_shared.text.placeholders import PLACEHOLDER
from lapel_shared.text.terms import terms


def plain(text: str) -> str:
    """One spelling for what is written several ways."""
    for spell in language.every("questions.plain"):
        text = spell(text)
    return text


def term_set(text: str) -> frozenset[str]:
    return frozenset(terms(plain(text)))


def people() -> frozenset[str]:
    """The terms for a relative or a role."""
    return language.words("questions.PEOPLE")


def opposed(term: str) -> frozenset[str]:
    groups = (group for each in language.every("questions.OPPOSED") for group in each)
    return frozenset().union(*(group for group in groups if term in group)) - {term}


def times_in(text: str, said_at: datetime) -> list[Span]:
    """In "put in six hours", the hours are how long, not when."""
    spans, within = find_spans(text, said_at), language.pattern("questions.WITHIN")
    return [span for span in spans if not within.match(span.text) or is_plan(text)]


def quantities_in(text: str, memory: Memory) -> list[Quantity]:
    """Its amounts, which its dates and secrets are not."""
    text = PLACEHOLDER.sub(",", text)
    for span in times_in(text, memory.time):
        text = text.replace(span.text, ",")
    return [each for find in language.every("quantities.find") for each in find(text)]


def counts_things(amount: Quantity) -> bool:
    """As in "12 eggs", and not in "12 cash" or "12.50 parking"."""
    no_unit = language.pattern("questions.NO_UNIT")
    return not amount.is_price_like and not no_unit.fullmatch(amount.unit)
