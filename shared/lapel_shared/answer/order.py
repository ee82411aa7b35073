"""Which came first or last, what came before or after, and how long apart."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from lapel_shared.answer import dates, lookup, words
from lapel_shared.answer.clues import Clue, clues_of
from lapel_shared.answer.events import Event, occurrences
from lapel_shared.answer.evidence import WHOLE, Evidence
from lapel_shared.answer.history import on_the_same_subject
from lapel_shared.answer.question import cue
from lapel_shared.answer.reading import ENOUGH, SURE, Found, read, told
from lapel_shared.answer.wording import Answer, cited, quoted, stated
from lapel_shared.language.base.span import around
from lapel_shared.store.passages import Scope

_MOST_READ = 3
_SAME_OUTING = timedelta(hours=12)


def find(evidence: Evidence) -> Answer | None:
    question = evidence.question
    ways = {
        "first": _at_an_end, "last": _at_an_end, "since": _since, "former": _former,
        "before": _beside, "after": _beside, "compare": _compared, "between": _compared,
    }  # fmt: skip
    way = ways.get(question.operation)
    return way(evidence) if way and question.tense != "future" else None


def _at_an_end(evidence: Evidence) -> Answer | None:
    question = evidence.question
    if question.kind == "place" and question.has("MISLAID"):
        return None
    if evidence.speakers and evidence.is_of_long_talk:
        return None  # people say "my first race" themselves, and tell things out of order
    one = evidence.about(question.single)
    topic = one.question
    if clause := cue("OCCASION").search(question.timeless):
        topic = replace(question.reworded(clause[1]), span=question.span)
    events = occurrences(evidence.about(topic)).found
    events = (events if question.operation == "first" else events[::-1])[question.steps_back :]
    if not events or question.kind == "whether":
        return None
    if question.kind == "date":
        return _dated(evidence, events[0])
    found = read(one, events[0].clue, after=events[0].clue)
    if found.trust < ENOUGH / 2 and question.kind in ("amount", "count", "duration"):
        return None
    return told(one, found._replace(trust=max(found.trust, ENOUGH if found.words else SURE)))


def _dated(evidence: Evidence, event: Event, lead: str = "") -> Answer:
    question = evidence.question
    when = event.when if event.is_told or question.has("HOUR") else around(event.when.start, "day")
    day = question.language.say("span", when)
    return stated(question, f"{lead}{day}", event.clue, quote=event.text)


def _since(evidence: Evidence) -> Answer | None:
    question = evidence.question
    if not (event := _event(evidence, question.parts["anchor"], any_alike=True)):
        return None
    days = (question.now.date() - event.when.start.date()).days
    hours = int((question.now - event.when.start).total_seconds() // 3600)
    return _dated(evidence, event, question.language.say("ago", days, hours))


def _event(evidence: Evidence, phrase: str, *, any_alike: bool = False) -> Event | None:
    """The one that a phrase such as "I sold the generator" means: the latest, of several."""
    about = evidence.about(evidence.question.reworded(phrase).single)
    likeliest = [clue for clue in about.clues[:_MOST_READ] if not about.is_ruled_out(clue)]
    events = occurrences(about).found
    if events:
        # One that only refers to it ("after the oil change, I…") is not the event itself.
        own = [e for e in events if not cue("OPENS_BY_REFERRING").match(e.text)]
        fits = {clue.origin.id: clue.score for clue in about.clues}
        best = max((fits.get(e.memory.id, 0) for e in own), default=0)
        own = [e for e in own if fits.get(e.memory.id, 0) > best - 0.6 or any_alike or len(own) > 3]
        is_first = about.question.reworded(phrase).operation == "first"
        return (own or events)[0 if is_first else -1]
    for clue in likeliest[:1]:
        if clue.score >= 1.2 and clue.coverage >= 0.3:
            named = dates.time_of(about, clue)
            when = named or around(clue.memory.time, "minute")
            return Event(clue.origin, clue.text, when, bool(named))
    return None


def _compared(evidence: Evidence) -> Answer | None:
    question, parts = evidence.question, evidence.question.parts
    one, other = (_event(evidence, parts[name]) for name in ("one", "other"))
    if not (one and other) or one.memory.id == other.memory.id:
        return None
    say, sources = question.language.say, (one.memory, other.memory)
    days = [each.when.start for each in (one, other)]
    is_before = one.order < other.order
    if question.operation == "between":
        verdict = say("days", abs((days[1].date() - days[0].date()).days))
    elif way := parts.get("way"):
        verdict = say("yes" if is_before == bool(cue("EARLIER").match(way)) else "no")
    elif question.kind == "whether":
        verdict = say("before" if is_before else "after")
    else:
        verdict = parts["one" if is_before != ("later" in parts) else "other"]
    return cited(say("compared", verdict, *days), sources)


def _beside(evidence: Evidence) -> Answer | None:
    question, is_after = evidence.question, evidence.question.operation == "after"
    main = evidence.about(question.parts["main"])
    if main.question.kind == "date" or evidence.is_of_long_talk:
        return None
    for clue in evidence.clues[:1] if is_after and not main.telling else ():
        if cue("OPENS_AFTER").match(clue.text) and not evidence.unmet(clue):
            return stated(question, "", clue, quote=clue.text)
    change = None if is_after else _change_to_it(evidence)
    if not (anchor := change or _event(evidence, question.parts["anchor"])):
        return None
    time = anchor.memory.time.timestamp()
    side = {"start": time + 1e-3} if is_after else {"end": time}
    if not main.telling:
        if is_after or not cue("REPLACING").search(anchor.text) or question.kind != "thing":
            return _next_in_time(evidence, anchor, is_after)
        # "What did I use before X?" is about whatever X was taken up for.
        purpose = evidence.news(cue("REPLACING").sub("", anchor.text))
        main = evidence.about(" ".join([question.parts["main"], *purpose]))
    within = replace(main, scope=main.scope._replace(**side))  # type: ignore[arg-type]
    events = occurrences(within).found if main.question.has("DEED") else []
    nearest = [event.clue for event in (events if is_after else events[::-1])[:1]]
    for clue in nearest:
        if (found := read(main, clue, after=clue)).trust >= ENOUGH:
            return told(main, found, anchor.clue)
    if held := lookup.look_up(within):
        return told(main, held, anchor.clue)
    return None


def _change_to_it(evidence: Evidence) -> Event | None:
    """Before Mara, as an agent, is before she became it, and not before she was last mentioned."""
    for clue in evidence.clues[:1]:
        if clue.coverage >= WHOLE and cue("REPLACING").search(clue.text):
            return Event(clue.origin, clue.text, around(clue.memory.time, "minute"), False)
    return None


def _next_in_time(evidence: Evidence, anchor: Event, is_after: bool) -> Answer | None:
    """A note that says that it follows the event, or else the wearer's next one."""
    store, time = evidence.store, anchor.memory.time
    if not is_after and cue("OPENS_BY_REFERRING").match(anchor.text):
        return stated(evidence.question, "", anchor.clue, quote=anchor.text)
    start, end = (time, time + _SAME_OUTING) if is_after else (time - _SAME_OUTING, time)
    near = store.passages.during(Scope(("episodic",), start.timestamp(), end.timestamp()), 200)
    memories = store.get_many(each.memory for each in sorted(store.passages.fetch(near)))
    own = [m for m in memories if m.provenance == "wearer" and m.is_source and m != anchor.memory]
    own.sort(key=lambda memory: memory.time, reverse=not is_after)
    clues = [clue for memory in own for clue in clues_of(store, memory, memory.text)]
    clues = [clue for clue in clues if not clue.heard]  # a remark in talk is no deed
    topic = words.term_set(" ".join(term.word for term in evidence.telling))
    word = cue("LATER" if is_after else "EARLIER")
    linked = [c for c in (*clues, anchor.clue) if word.search(c.text) and c.terms & topic]
    if not (clue := next(iter(linked + clues), None)):
        return None
    found = read(evidence, clue, after=anchor.clue) if linked else None
    if found and found.words and found.trust >= SURE:
        return told(evidence, found, anchor.clue)
    doubt = "" if linked else evidence.question.language.say("perhaps")
    return stated(evidence.question, doubt, clue, anchor.clue, quote=clue.text)


def _former(evidence: Evidence) -> Answer | None:
    """What was true before the fact that holds now."""
    question, store = evidence.question, evidence.store
    present = evidence.about(replace(question.single, tense="past"))
    if not (found := lookup.look_up(present)):
        return None
    # Asked in the past tense, the best clue may already be the earlier one.
    others = [c for c in _in_its_history(present, found.clue) if c.origin != found.clue.origin]
    history: list[Found] = []
    for clue in sorted([found.clue, *others], key=lambda each: each.memory.time, reverse=True):
        said = found if clue is found.clue else read(present, clue, after=found.clue, insist=False)
        value = words.term_set(said.words)
        is_repeat = value and history and value == words.term_set(history[-1].words)
        if said.trust >= ENOUGH and not is_repeat:
            history.append(said)
    is_over = any(each.superseded_by for each in store.derived_from([history[0].clue.origin.id]))
    if (steps := question.steps_back + (not is_over)) < len(history):
        return told(present, history[steps])
    has_ended = cue("REPLACING").search(found.clue.text)
    return quoted(question, found.clue) if has_ended and not question.steps_back else None


def _in_its_history(evidence: Evidence, clue: Clue) -> list[Clue]:
    """On the same subject, by its words or by the facts drawn from it."""
    found = [*_replaced_by(evidence, clue), *on_the_same_subject(evidence, clue)]
    return list({each.origin.id: each for each in found}.values())[: 2 * _MOST_READ]


def _replaced_by(evidence: Evidence, clue: Clue) -> Iterator[Clue]:
    store = evidence.store
    for fact in store.derived_from([clue.origin.id]):
        earlier = [store.predecessor(fact) if fact.slot else None, *store.get_many(fact.supersedes)]
        for older in filter(None, earlier):
            yield from clues_of(store, older, older.text)
