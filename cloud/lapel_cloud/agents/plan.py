"""Turning a model's operations into changes. What a capture may do is decided here, by code."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from lapel_cloud.agents.briefing import Briefing
from lapel_cloud.agents.operations import CoreOperation, Operation, VaultOperation
from lapel_shared.language.stop_words import key_terms
from lapel_shared.memory import Body, Core, Memory, Procedural, Proposal, Resource, derive
from lapel_shared.system.ids import new_id
from lapel_shared.text import placeholders
from lapel_shared.text.terms import terms

_MOST_OPERATIONS = 40
_MOST_CHARACTERS = 6_000
_SHORTEST_SECRET = 4
_RESTATED = 0.6  # the share of a draft's words from which a model's memory says the same

Lookup = Callable[[Iterable[str]], list[Memory]]


@dataclass
class Plan:
    """Everything that one batch leads to, committed together or not at all."""

    memories: list[Memory] = field(default_factory=list)
    proposals: list[Proposal] = field(default_factory=list)
    shown: list[Memory] = field(default_factory=list)  # if one changes meanwhile, the plan is void

    def include(self, operations: Sequence[Operation], briefing: Briefing, lookup: Lookup) -> None:
        replaced: set[str] = set()
        for operation in operations[:_MOST_OPERATIONS]:
            if operation.action == "nothing":
                continue
            if isinstance(operation, VaultOperation):
                self._propose_secret(operation, briefing)
            elif memory := _memory_for(operation, briefing, lookup, replaced):
                if isinstance(memory.body, Core):
                    self.proposals.append(Proposal(memory=memory))
                else:
                    self.memories.append(memory)

    def _propose_secret(self, operation: VaultOperation, briefing: Briefing) -> None:
        value = operation.value.strip()
        holders = [
            capture
            for capture in briefing.captures.values()
            if value in placeholders.fill(capture.text, lambda *_: "\0")
        ]
        proposed = any(value == proposal.value for proposal in self.proposals)
        if holders and len(value) >= _SHORTEST_SECRET and not proposed:
            entry = derive(operation.body(holders), holders[:1], maker="model", key=new_id())
            self.proposals.append(Proposal(memory=entry, value=value))


def _memory_for(
    operation: Operation, briefing: Briefing, lookup: Lookup, replaced: set[str]
) -> Memory | None:
    written = operation.model_dump_json(exclude={"action", "target", "evidence"})
    document = briefing.captures.get(operation.target)
    if len(written) > _MOST_CHARACTERS:
        return None
    if document and isinstance(body := operation.body([document]), Resource):
        return _retitled(document, body)

    cited = briefing.evidence(operation.evidence, written)
    captures = [memory for memory in cited if memory.is_source]
    if not captures:
        return None
    target = briefing.existing.get(operation.target) if operation.action != "add" else None
    if target and (target.id in replaced or not _may_change(target, captures)):
        target = None
    if target and target.maker == "wearer" and {c.id for c in captures} <= set(target.sources):
        return None  # the wearer has corrected what these same captures say
    merging = target if operation.action == "merge" else None
    # Only sources are cited, so that rebuilding one derived memory never fells another.
    earlier = [each for memory in [*cited, merging] if memory for each in memory.sources]
    sources = sorted(
        {m.id: m for m in [*captures, *lookup(earlier)]}.values(), key=lambda m: m.time
    )
    body = operation.body(sources)
    if _is_hollow(body) or (
        isinstance(body, Core) and {s.provenance for s in sources} != {"wearer"}
    ):
        return None
    memory = derive(body, sources, maker="model", key=new_id()).rewritten(
        only_known_placeholders(sources)
    )
    replaced.update([target.id] if target else [])
    if merging and merging.type == "episodic":  # an episode grows in place, batch after batch
        grown = {name: getattr(memory, name) for name in ("body", "time", "provenance", "sources")}
        return merging.edited(**grown, refs=memory.refs)
    if isinstance(operation, CoreOperation):
        return memory.model_copy(update={"slot": operation.slot})
    drafts = [draft for draft in briefing.drafts if _restates(memory, draft)]
    return in_place_of([*([target] if target else []), *drafts[:1]], memory)


def in_place_of(older: Sequence[Memory], memory: Memory) -> Memory:
    """The memory, made to supersede the others and to take over the slot of the last."""
    # A tie in time is broken by id, which could leave each superseded by the other.
    tied = [each.time for each in older if abs(each.time - memory.time) < timedelta(seconds=1)]
    return memory.model_copy(
        update={
            "supersedes": tuple(dict.fromkeys(each.id for each in older)),
            "slot": next((each.slot for each in reversed(older) if each.slot), ""),
            "time": max([memory.time, *tied]) + timedelta(milliseconds=bool(tied)),
        }
    )


def _restates(memory: Memory, draft: Memory) -> bool:
    drafted = set(key_terms(draft.text))
    return (
        draft.type == memory.type
        and set(draft.sources) <= set(memory.sources)
        and len(drafted.intersection(terms(memory.text))) >= _RESTATED * len(drafted)
    )


def _may_change(target: Memory, captures: Sequence[Memory]) -> bool:
    """The wearer may change anything derived. The world only adds to its own observations."""
    provenances = {capture.provenance for capture in captures}
    if provenances == {"wearer"} or set(target.sources) <= {capture.id for capture in captures}:
        return True
    if target.provenance == "wearer" or target.type == "procedural":
        return False
    return target.type == "episodic" or provenances == {target.provenance}


def _retitled(document: Memory, better: Resource) -> Memory | None:
    # One that has earlier wordings was corrected by the wearer, whose title stands.
    if not isinstance(document.body, Resource) or not better.summary or document.supersedes:
        return None
    described = {"title": better.title or document.body.title, "summary": better.summary}
    retitled = document.edited(body=document.body.model_copy(update=described))
    return retitled.rewritten(only_known_placeholders([document]))


def _is_hollow(body: Body) -> bool:
    if isinstance(body, Procedural):
        return not body.steps
    if isinstance(body, Resource):
        return not body.content
    return not (body.line if isinstance(body, Core) else getattr(body, "summary", "")).strip()


def only_known_placeholders(sources: Sequence[Memory]) -> Callable[[str], str]:
    """A placeholder that the sources don't hold would make the device show some other secret."""
    known = {entry for source in sources for entry in placeholders.entry_ids(source.text)}
    return lambda text: placeholders.fill(
        text, lambda kind, entry: placeholders.placeholder(kind, entry) if entry in known else ""
    )
