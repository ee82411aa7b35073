"""What a question asks for, about whom, and when."""

import re
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property
from types import ModuleType

from lapel_shared import language
from lapel_shared.answer import words
from lapel_shared.language import Language
from lapel_shared.language.base.questions import Kind, Operation, Term
from lapel_shared.language.base.tense import Direction, direction_of
from lapel_shared.language.when import Span, find_spans
from lapel_shared.text.placeholders import PLACEHOLDER

_LONG_AGO = timedelta(days=36_500)


@dataclass(frozen=True)
class Question:
    text: str
    timeless: str  # its text, without the words for `span`
    now: datetime
    language: Language
    kind: Kind
    operation: Operation
    parts: dict[str, str]  # the clauses that its operation works on
    terms: tuple[Term, ...]  # what it is about, apart from `names`
    names: tuple[str, ...]
    focus: str  # "books" in "which books have I read?"
    span: Span | None
    tense: Direction | None
    steps_back: int = 0  # how often "and before that?" has been asked of it

    @property
    def grammar(self) -> ModuleType:
        return self.language.part("questions")

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.text, re.I))

    def has(self, name: str) -> bool:
        """Whether it holds the cue of that name, in any language's `questions`."""
        return bool(cue(name).search(self.text))

    @property
    def personal(self) -> bool:
        return self.has("FIRST_PERSON")

    @cached_property
    def stems(self) -> frozenset[str]:
        """Everything it mentions, which therefore cannot be its answer."""
        return words.term_set(self.text).union(*(term.forms for term in self.terms))

    @cached_property
    def single(self) -> "Question":
        """As it would be asked of one memory: no "how many times", "first" or "in May"."""
        bare = " ".join(cue("OPERATOR_WORDS").sub(" ", self.timeless).split())
        return replace(self.reworded(bare), kind=self.kind, span=self.span, operation="")

    @cached_property
    def statement(self) -> str:
        return str(self.grammar.statement_of(self.timeless, self.focus))

    def one_back(self) -> "Question":
        if self.operation in ("last", "former"):
            return replace(self, steps_back=self.steps_back + 1)
        if self.kind == "date" and self.tense == "past":
            return replace(self, operation="last", steps_back=1)
        return self.reworded(self.grammar.BEFORE.format(self.text.rstrip("?？ ")))

    def reworded(self, text: str) -> "Question":
        return analyse(text, self.now)


def cue(name: str) -> re.Pattern[str]:
    return language.pattern(f"questions.{name}")


def analyse(text: str, now: datetime) -> Question:
    written_in = language.of(text)
    grammar = written_in.part("questions")
    text = grammar.rephrased(" ".join(words.plain(text).split()))
    kinds = (kind for kind, says in grammar.KINDS.items() if re.search(says, text, re.I))
    kind: Kind = next(kinds, "thing")
    tense = "future" if kind == "date" and cue("NEXT").search(text) else direction_of(text)
    tense = None if tense == "past" and cue("PRESENT").search(text) else tense
    span, timeless = _period(text, now, tense)
    operation, parts = _operation(grammar, timeless)
    if operation in ("count", "sum", "average", "most", "first", "last") and tense != "future":
        span, timeless = _period(text, now, "past")
    rest = PLACEHOLDER.sub(lambda match: match["id"], timeless)
    opening, _, after = rest.partition(" ")
    capitalised = rest if "'s" in opening else after
    names = [name for find in language.every("questions.names_in") for name in find(capitalised)]
    focus = grammar.focus_of(rest)
    found = (find(rest, names, focus, kind) for find in language.every("questions.terms_of"))
    terms = tuple({term.word: term for each in found for term in each}.values())
    if not names and all(term.weight < 1 for term in terms):  # "which ward am I on?"
        terms = tuple(
            replace(t, weight=1) if t.word in focus.split() and not span else t for t in terms
        )
    return Question(
        text, timeless, now, written_in, kind, operation, parts, terms, tuple(names), focus, span,
        tense,
    )  # fmt: skip


def _operation(grammar: ModuleType, text: str) -> tuple[Operation, dict[str, str]]:
    for operation, says in grammar.OPERATIONS.items():
        if match := re.search(says, text.rstrip("?？. "), re.I):
            named = match.groupdict().items()  # one name can only be used once in a pattern
            return operation, {name.rstrip("23"): part for name, part in named if part}
    return "", {}


def _period(text: str, now: datetime, tense: Direction | None) -> tuple[Span | None, str]:
    """The time that a question names, and the question without it."""
    if not (spans := find_spans(text, now, prefer=tense)):
        return None, text
    span = max(spans, key=lambda each: bool(re.search(r"\d{4}", each.text)))
    start, end = span.at
    opens = cue("RANGE_FROM").search(text[: spans[0].at[0]])
    if opens and len(spans) > 1 and cue("RANGE_TO").fullmatch(text, spans[0].at[1], spans[1].at[0]):
        span, start, end = replace(spans[0], end=spans[1].end), opens.start(), spans[1].at[1]
    elif opens and opens[1] and span.grain == "day" and 0 < int(opens[1]) < span.start.day:
        span, start = replace(span, start=span.start.replace(day=int(opens[1]))), opens.start()
    elif (lead := cue("SINCE").search(text[:start])) and span.start < now:
        span, start = replace(span, end=now + timedelta(seconds=1)), lead.start()
    elif lead := cue("UNTIL").search(text[:start]):
        span, start = replace(span, start=span.start - _LONG_AGO, end=span.start), lead.start()
    elif lead := cue("TIME_LEAD").search(text[:start]):
        start = lead.start()
    return span, f"{text[:start].rstrip()}{text[end:]}".strip(" ,")
