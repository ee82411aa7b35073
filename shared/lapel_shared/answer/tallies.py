"""Counts, sums, averages and the most, worked out from every event of a period."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal
from statistics import median

from lapel_shared import language
from lapel_shared.answer import words
from lapel_shared.answer.events import Event, Events, occurrences
from lapel_shared.answer.evidence import Evidence
from lapel_shared.answer.question import Question, cue
from lapel_shared.answer.reading import ENOUGH, read
from lapel_shared.answer.wording import Answer, cited, listed, quoted, stated
from lapel_shared.language.base.questions import LENGTH, MONEY, TIME, Quantity, Term
from lapel_shared.text.terms import stem

_MOST_READ = 12


def find(evidence: Evidence) -> Answer | None:
    question = evidence.question
    spans_days = question.span and question.tense == "past" and question.span.grain != "minute"
    implied = spans_days and question.kind in ("amount", "duration") and not question.operation
    if question.tense == "future" or not (
        implied or question.operation in ("count", "sum", "average", "most")
    ):
        return None
    wanted = _unit_asked(question)
    one = evidence.about(_about_the_event(question, wanted))
    if question.operation == "most":
        return _most(evidence, one, wanted)
    if question.operation == "count":
        if question.has("OFTEN") and (habit := one.best(lambda c: cue("HABIT").search(c.text))):
            return quoted(question, habit)
        return _counted(question, occurrences(one))
    if not wanted.dimension and question.kind in ("count", "duration"):
        # "How many lengths did I swim?" adds up lengths. "How many walks?" counts walks.
        said = (each for c in evidence.clues[:4] for each in words.quantities_in(c.text, c.memory))
        if not any(stem(each.unit) == stem(wanted.unit) for each in said if each.unit):
            events = occurrences(one)
            is_stated = len(events.found) == 1 and any(
                not each.dimension for each in events.found[0].quantities
            )
            return None if is_stated else _counted(question, events)
        units = evidence.about(replace(one.question, terms=_of_the_unit(one.question, wanted)))
        events = occurrences(units, "", lambda event: _amount(event, wanted, bare=False))
        if not events.found:
            return _counted(question, occurrences(one))
    else:
        events = occurrences(one, _statement(question, one, wanted), lambda e: _amount(e, wanted))
    return _added_up(question, events, wanted)


def spelt(question: Question, value: Decimal, unit: Quantity) -> str:
    figure = f"{value:,.2f}"
    figure = (
        figure.removesuffix(".00") if unit.dimension == MONEY else figure.rstrip("0").rstrip(".")
    )
    return question.language.say("quantity", figure, unit.unit, unit.dimension)


def settled(amounts: Sequence[Quantity]) -> list[Quantity]:
    """ "Four twenty five" is 425 among hundreds, and 4.25 among small change."""
    sure = [each.value * each.size for each in amounts if each.otherwise is None]
    usual = median(sure) if sure else 0

    def nearer(each: Quantity) -> Quantity:
        is_large = each.otherwise is not None and usual**2 > each.value * each.otherwise
        return replace(each, value=each.otherwise) if is_large and each.otherwise else each

    return list(map(nearer, amounts))


def _unit_asked(question: Question) -> Quantity:
    unit_named = question.language.part("quantities").unit_named
    for word in cue("TOKEN").findall(question.timeless):
        if (unit := unit_named(word)).dimension and len(word) > 1 and not cue("DAYS").match(word):
            return unit  # type: ignore[no-any-return]
    if question.has("OF_LENGTH"):
        return Quantity("", Decimal(1), "", LENGTH)
    if question.kind == "duration" and not question.focus:
        return Quantity("", Decimal(1), "", TIME)
    if question.kind == "amount" or (question.has("OF_MONEY") and question.kind != "count"):
        return Quantity("", Decimal(1), "", MONEY)
    return Quantity(question.focus, Decimal(1), question.focus.rpartition(" ")[2])


def _about_the_event(question: Question, unit: Quantity) -> Question:
    """Its unit is no part of the event: "How many minutes of TV did I watch?" is about TV."""
    one = question.single
    if not unit.dimension or not unit.text:
        return one
    text = " ".join(word for word in one.timeless.split() if word.strip("?,") != unit.text)
    focus = cue("PARTITIVE").sub("", one.focus.replace(unit.text, "").strip())
    return replace(one.reworded(text), span=one.span, focus=focus, kind=one.kind)


def _of_the_unit(question: Question, unit: Quantity) -> tuple[Term, ...]:
    return tuple(term for term in question.terms if term.word == unit.unit) or question.terms


def _statement(question: Question, one: Evidence, unit: Quantity) -> str:
    if unit.dimension != MONEY or not question.has("SPENDING") or question.has("SPENT_DOING"):
        return ""
    topic = " ".join(term.word for term in one.telling)
    return str(question.grammar.PAID_FOR.format(topic) if topic else question.grammar.PAID)


def _amount(event: Event, wanted: Quantity, *, bare: bool = True) -> Quantity | None:
    """Its amount of that kind. In "filled up the van 58.50", the unit goes without saying."""
    for each in event.quantities:
        if each.dimension == wanted.dimension and (
            each.dimension or not wanted.unit or stem(each.unit) == stem(wanted.unit)
        ):
            return each
    if not wanted.dimension and not wanted.unit:
        return next(iter(event.quantities), None)
    unnamed = (q for q in event.quantities if not q.dimension and not words.counts_things(q))
    return next(unnamed, None) if bare else None


def _counted(question: Question, events: Events) -> Answer | None:
    if not events.found:
        return None
    times = sum(map(_times, events.found))
    say, newest = question.language.say, events.found[::-1]
    total = say("times", times) if question.has("TIMES") else str(times)
    total = total if events.is_whole else say("at_least", total)
    days = list({event.when.start.date(): event.when.start for event in events.found}.values())
    weeks = (question.now - days[0]) / timedelta(weeks=1)
    weekly = round(times / weeks) if question.has("OFTEN") and weeks >= 2 and times >= 3 else 0
    text = say("counted", total, days, weekly * (not question.span))
    return cited(text, (event.memory for event in newest))


def _times(event: Event) -> int:
    if not (said := cue("TWICE").search(event.text)):
        return 1
    return next((int(each.value) for each in words.quantities_in(said[0], event.memory)), 2)


def _amounts(events: Events, wanted: Quantity) -> list[tuple[Event, Quantity]]:
    found = [(event, each) for event in events.found if (each := _amount(event, wanted))]
    named = Counter((q.unit, q.dimension, q.size) for _, q in found if q.dimension)
    unit, dimension, size = named.most_common(1)[0][0] if named else ("", "", Decimal(1))
    if not named and not wanted.dimension:
        unit = next((q.unit for _, q in found if words.counts_things(q)), "")
    filled = [
        q if q.dimension and q.unit else replace(q, unit=unit, dimension=dimension, size=size)
        for _, q in found
    ]
    return list(zip((event for event, _ in found), settled(filled), strict=True))


def _added_up(question: Question, events: Events, wanted: Quantity) -> Answer | None:
    if not (amounts := _amounts(events, wanted)):
        return None
    # Currencies are never added to each other.
    groups: dict[str, list[Quantity]] = {}
    for _, each in amounts:
        groups.setdefault(each.unit if each.dimension == MONEY else each.dimension, []).append(each)
    totals, parts = [], []
    for group in groups.values():
        is_asked = wanted.text and wanted.dimension == group[0].dimension != MONEY
        unit = wanted if is_asked and wanted.dimension else min(group, key=lambda q: q.size)
        values = [each.value * each.size / unit.size for each in group]
        total = sum(values, Decimal(0)) / (len(values) if question.operation == "average" else 1)
        totals.append(spelt(question, total, unit))
        parts += [spelt(question, value, replace(unit, unit="")) for value in values]
    say, total_text = question.language.say, listed(question, totals)
    newest = [event for event, _ in reversed(amounts)]
    if len(amounts) == 1:
        return stated(question, total_text, newest[0].clue, quote=newest[0].text)
    if not events.is_whole:
        total_text = say("at_least", total_text)
    elif not any(term.weight >= 1 for term in question.terms) and not question.names:
        total_text = say("roughly", total_text)  # which notes are outgoings is a guess
    text = say("added_up", total_text, parts, average=question.operation == "average")
    return cited(text, (event.memory for event in newest))


def _most(evidence: Evidence, one: Evidence, wanted: Quantity) -> Answer | None:
    question = evidence.question
    choose = min if question.has("LEAST") else max
    if question.has("BY_SIZE"):
        events = occurrences(one, _statement(question, one, wanted), lambda e: _amount(e, wanted))
        if not (amounts := _amounts(events, wanted)):
            return None
        event, amount = choose(amounts, key=lambda each: each[1].value * each[1].size)
        others = (each.clue for each, _ in amounts)
        size = spelt(question, amount.value, amount)
        return stated(question, size, event.clue, *others, quote=event.text)
    events = occurrences(one)
    # What the reader finds in a few events is then counted, by its words, in all of them.
    step = -(-len(events.found) // _MOST_READ) or 1
    readings = (read(one, event.clue) for event in events.found[::step])
    splitter = language.pattern("questions.LIST_BREAK")
    items = {i for r in readings if r.trust >= ENOUGH for i in splitter.split(r.words) if i}
    holders = {
        item: [
            e for e in events.found if set(words.term_set(" ".join(one.news(item)))) <= e.clue.terms
        ]
        for item in sorted(items)
        if one.news(item)
    }
    if len(events.found) < 2 or not holders:
        return None
    if (best := choose(map(len, holders.values()))) < 2 and choose is max:
        return None  # nothing recurs
    leaders = {
        tuple(e.memory.id for e in held): i for i, held in holders.items() if len(held) == best
    }
    names = listed(question, list(leaders.values())[:3])
    text = question.language.say("most", names, best, len(events.found))
    return cited(text, (event.memory for event in reversed(events.found)))
