"""Settings that were seen to change on the screen: how one is remembered, and asked about."""

import re
from dataclasses import asdict, dataclass

from lapel_shared import language
from lapel_shared.answer import words
from lapel_shared.answer.evidence import Evidence
from lapel_shared.answer.wording import Answer, answer, listed
from lapel_shared.memory import Episodic, Memory
from lapel_shared.text.terms import stem

_EVENT = "change"
_SUMMARY = re.compile(r"Changed (?P<name>.+?)(?: in (?P<page>.+?))? from “(?P<old>.*)” to “(.*)”")
_SAYS = language.Patterns("records")
_GENERAL = words.term_set(" ".join(language.every("records.ANY_CHANGE")))
_MOST_SEARCHED = 200
_MOST_TOLD = 3
_SITTING_SECONDS = 600


@dataclass(frozen=True)
class LineChange:
    name: str
    old: str
    new: str
    line: str  # as it reads now
    page: str = ""  # the file and section, where the screen shows them

    def as_event(self) -> Episodic:
        where = f" in {self.page}" if self.page else ""
        summary = f"Changed {self.name}{where} from “{self.old}” to “{self.new}”"
        return Episodic(event_type=_EVENT, summary=summary, details=self.line)


def find(evidence: Evidence) -> Answer | None:
    question = evidence.question
    if question.kind in ("steps", "person", "reason") or question.tense == "future":
        return None
    changing, formerly = _SAYS.CHANGING.search(question.text), _SAYS.FORMERLY.search(question.text)
    if not (changing or formerly):
        return None
    wanted = [term.forms for term in question.terms if stem(term.word) not in _GENERAL]
    wanted += [frozenset([term]) for term in _terms(" ".join(question.names)) - _GENERAL]
    # "Where did I work before?" has its subject. "Where was I before?" has none, and is not ours.
    if not (wanted or changing or _SAYS.WHAT_WAS.search(question.text)):
        return None
    found = [
        (memory, change)
        for memory, change in _recorded(evidence)
        if all(forms & _terms(f"{change.name} {change.page} {change.new}") for forms in wanted)
    ]
    if not found:
        return None
    newest, change = found[0]
    if formerly:
        told, cited = question.language.say("was_and_is", change), [newest]
    else:
        sitting: dict[tuple[str, str], tuple[Memory, LineChange]] = {}
        for memory, each in found:
            if question.span or (newest.time - memory.time).total_seconds() <= _SITTING_SECONDS:
                sitting.setdefault((each.name, each.page), (memory, each))
        chosen = list(sitting.values())[:_MOST_TOLD]
        tellings = [question.language.say("from_to", **asdict(each)) for _, each in chosen]
        told = question.language.say("you_changed", listed(question, tellings))
        cited = [memory for memory, _ in chosen]
    frames = evidence.store.get_many(source for memory in cited for source in memory.sources)
    return answer(question, told, newest, [*cited, *frames])


def _recorded(evidence: Evidence) -> list[tuple[Memory, LineChange]]:
    """The changes in the time asked about, newest first."""
    scope, span = evidence.scope, evidence.question.span
    if "episodic" not in scope.types:
        return []
    changes = evidence.store.select(type="episodic", maker="rules", event_type=_EVENT).between(
        max(scope.start, span.start.timestamp()) if span else scope.start,
        min(scope.end, span.end.timestamp() + 1) if span else scope.end,
    )
    newest = evidence.store.get_many(changes.newest_first().ids(_MOST_SEARCHED))
    found = []
    for memory in sorted(
        newest, key=lambda each: (each.time, not each.superseded_by), reverse=True
    ):
        if isinstance(body := memory.body, Episodic) and (said := _SUMMARY.fullmatch(body.summary)):
            name, page, old, new = said.groups("")
            found.append((memory, LineChange(name, old, new, body.details, page)))
    return found


def _terms(text: str) -> frozenset[str]:
    """Its terms, with `fontSize` standing for "font size" too."""
    return words.term_set(f"{text} {re.sub(r'(?<=[a-z])(?=[A-Z])', ' ', text)}")
