"""Contact details and credentials: the placeholder of the right vault entry."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from lapel_shared import language
from lapel_shared.answer import words
from lapel_shared.answer.clues import by_wearer, turn_beside
from lapel_shared.answer.evidence import Evidence
from lapel_shared.answer.question import Question, analyse
from lapel_shared.answer.wording import Answer, answer
from lapel_shared.memory import WEARER, Episodic, Memory, VaultEntry
from lapel_shared.store.passages import Scope
from lapel_shared.text.placeholders import PLACEHOLDER, without_ids

_CONTACT = "email|phone|address"
_SAYS = language.Patterns("records")
# The kinds of entry that may answer to each of `records.SECRET_NAMES`.
_KINDS = {
    "password": r".*password|pin|.*code", "pin": r"pin|.*code|password", "email": "email",
    "phone": "phone", "address": "address", "contact": "email|phone", "iban": "iban",
    "expiry": "card_expiry", "key": r".*(?:key|token|secret)", "number": r"phone|iban|.*number",
}  # fmt: skip
_CLAUSE_END = re.compile(
    rf"(?<=[a-z\]]{{2}})[.!?;]\s|[\n。；！]|(?<=\])(?:{language.either('records.AND')}|[,，])"
)


@dataclass(frozen=True)
class _Mention:
    placeholder: str
    kind: str
    source: Memory
    entry: Memory | None  # a cloud replica has none
    label: str  # the words that say what it is and whose
    setting: str  # where it was found


def asked_for(question: Question) -> tuple[str, str] | None:
    """The pattern that names a secret in the question, and the pattern of its kinds."""
    asks = question.kind in ("thing", "whether") or _SAYS.REACHING.search(question.text)
    if not asks or _SAYS.NOT_THE_VALUE.search(question.text):
        return None
    names = language.keyed("records.SECRET_NAMES").items()
    return next(((called, _KINDS[name]) for name, called in names if question.says(called)), None)


def find(evidence: Evidence) -> Answer | None:
    question = evidence.question
    if not (asked := asked_for(question)):
        return None
    called, kinds = asked
    about = analyse(re.sub(called, " ", question.text, flags=re.I), question.now)
    fitting = [
        (fit, mention)
        for mention in _mentions(evidence)
        if re.fullmatch(kinds, mention.kind) and (fit := _fit(about, mention, called))
    ]
    if not fitting:
        return None
    _, best = max(fitting, key=lambda pair: (round(pair[0], 1), pair[1].source.time))
    chosen = [best]
    if kinds == "email|phone":
        chosen += [m for _, m in fitting if m.source == best.source and m.kind != best.kind][:1]
    text = ", ".join(mention.placeholder for mention in chosen)
    if best.entry:
        what = re.split(
            r", (?:on a business|in “|seen|from a note|said by|overheard)", best.entry.text
        )
        text += question.language.say("vault_entry", what[0])
    entries = [mention.entry for mention in chosen if mention.entry]
    return answer(question, text, best.source, [*entries, best.source])


def _mentions(evidence: Evidence) -> Iterator[_Mention]:
    store = evidence.store
    found = [hit.memory for hit in (*evidence.search(Scope(("vault",))), *evidence.hits)]
    cited = store.get_many(source for memory in found for source in memory.sources)
    replies = [turn_beside(store, memory, 1) for memory in found if "?" in memory.text]
    for source in {each.id: each for each in (*found, *cited, *replies) if each}.values():
        if not source.is_source:
            continue
        text, body = source.text, source.body
        sight = isinstance(body, Episodic) and body.event_type == "sight"
        place = body.place if isinstance(body, Episodic) else ""
        for match in PLACEHOLDER.finditer(text):
            entry = store.get(match["id"]) if "vault" in evidence.scope.types else None
            if entry and entry.superseded_by:
                continue
            start = max((m.end() for m in _CLAUSE_END.finditer(text, 0, match.start())), default=0)
            end = _CLAUSE_END.search(text, match.end() - 1)
            label = text[start : max(end.start(), match.end()) if end else None]
            label = PLACEHOLDER.sub(" ", label)
            earlier = PLACEHOLDER.sub(" ", text[max(0, start - 200) : start])
            telling = words.term_set(label) - {match["kind"]} - language.words("records.NO_LABEL")
            if _SAYS.THEIR.search(label) or not telling:
                label += f" {earlier}"
            if (before := turn_beside(store, source, -1)) and before.text.endswith(("?", "？")):
                label += " " + _SAYS.YOUR.sub("my", without_ids(before.text))
            if not by_wearer(source):
                label = _SAYS.MY.sub(f"{source.speaker} ", label)
            if entry and isinstance(entry.body, VaultEntry):
                label += (
                    " " + re.split(r", (?:in “|seen|from a note|said by|overheard)", entry.text)[0]
                )
                label += " my" if entry.body.owner == WEARER else f" {entry.body.owner}"
            setting = (
                f"{place} {PLACEHOLDER.sub(' ', text) if sight else getattr(body, 'title', '')}"
            )
            yield _Mention(match[0], match["kind"], source, entry, label, setting)


def _fit(about: Question, mention: _Mention, called: str) -> float:
    """0 unless it is the right person's, for the right thing, from the right place and time."""
    source, kind = mention.source, mention.kind.replace("_", " ")
    if about.span and not about.span.start <= source.time < about.span.end:
        return 0
    label = words.term_set(f"{mention.label} {kind}")
    known = label | words.term_set(mention.setting)
    if any(not words.term_set(name) <= known for name in about.names):
        return 0
    circumstance = about.language.get("records.CIRCUMSTANCE")
    place = words.term_set(" ".join(re.findall(circumstance, about.text, re.I)))
    placed = isinstance(source.body, Episodic) and source.body.place
    speaker = words.term_set(source.speaker)
    telling = [term for term in about.terms if term.weight > 0.4]
    missing = [term for term in telling if term.forms.isdisjoint(known)]
    # Where a photo was taken is often unknown, and then cannot rule it out.
    excused = source.provenance == "seen" and not placed and len(missing) < len(telling)
    if any(not (excused and term.forms & place) and not term.forms & speaker for term in missing):
        return 0
    others = frozenset() if source.provenance == "seen" else (label & words.people()) - about.stems
    if _SAYS.MY.search(about.text) and not about.names:
        contact = re.fullmatch(_CONTACT, mention.kind) and not telling
        if others or (contact and not any(map(_SAYS.MY.fullmatch, label))):
            return 0
        if source.provenance == "overheard" and not by_wearer(source) and "your" not in label:
            return 0
    exact = bool(re.search(called, f"{words.plain(mention.label)} {kind}", re.I))
    if not (exact or telling or about.names):
        return 0
    fit = 2 + 0.5 * exact - 0.3 * len(missing) - 0.3 * bool(others)
    if _SAYS.MY.search(about.text):
        fit += 0.2 * by_wearer(source)
    if mention.kind == "phone":
        before = source.text.partition(mention.placeholder)[0][-8:]
        fit += 0.2 - 0.6 * bool(_SAYS.FAX.search(before) and not _SAYS.FAX.search(about.text))
    return fit
