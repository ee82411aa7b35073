"""Choosing the memories for a pack."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import islice

from lapel_shared.errors import BadInput, NotFound
from lapel_shared.memory import SYNCED_TYPES, Memory, MemoryType, Resource
from lapel_shared.packs.barred import is_barred
from lapel_shared.packs.contents import MOST_MEMORIES
from lapel_shared.packs.relevance import Topic, is_private
from lapel_shared.packs.request import Request, read_request
from lapel_shared.rules.meetings import is_transcript
from lapel_shared.store import Store
from lapel_shared.store.passages import EVERYTHING, Scope
from lapel_shared.system.files import storable

DEFAULT_TYPES: tuple[MemoryType, ...] = ("procedural", "semantic", "resource")
DEFAULT_LIMIT = 50
_DEPTH = 500
_SHORT_DOCUMENT = 3000  # characters, which its owner will read in the preview
_NEVER = "Private notes, vault entries, core memory and facts about you never go in a pack."


def gather(
    store: Store,
    query: str,
    *,
    now: datetime,
    types: Iterable[MemoryType] = DEFAULT_TYPES,
    since: datetime | None = None,
    until: datetime | None = None,
    limit: int = DEFAULT_LIMIT,
    without: Iterable[str] = (),
) -> list[Memory]:
    """The current memories that the query names by id, then the best `limit` on its topic.

    Those on the topic are of `types`, and from `since` up to but not including `until`.
    """
    types = tuple(types) or DEFAULT_TYPES
    if not set(types) <= set(SYNCED_TYPES):
        raise BadInput(_NEVER)
    if since and until and since >= until:
        raise BadInput("That period ends before it starts. Swap its dates.")
    request = read_request(store, storable(query), now)
    if not (request.named or request.topic or request.period or request.hint or since or until):
        raise BadInput("Say what the pack is about: give a topic, a time or memories' ids.")
    unwanted = {store.find(each).id for each in without}
    named = [_checked(store, memory) for memory in request.named if memory.id not in unwanted]
    start, end = request.period or (EVERYTHING.start, EVERYTHING.end)
    scope = Scope(
        types,
        max(start, since.timestamp()) if since else start,
        min(end, until.timestamp()) if until else end,
    )
    if request.topic:
        found = _on_topic(store, request, scope, max(_DEPTH, 4 * limit))
    else:
        found = iter(()) if request.named else _all_in(store, scope, request.hint)
    passed = unwanted | {memory.id for memory in named}
    fit = (m for m in found if m.id not in passed and _is_fit(store, m, types))
    if not (chosen := [*named, *islice(fit, limit)]):
        dated = (scope.start, scope.end) != (EVERYTHING.start, EVERYTHING.end)
        raise NotFound(
            f"Nothing that a pack may hold matches that{' in that period' if dated else ''}. "
            "Try other words, or give memories' ids."
        )
    return chosen[:MOST_MEMORIES]


def documents_left_out(store: Store, chosen: Sequence[Memory]) -> list[Memory]:
    """Those that the chosen procedures were drawn from."""
    sources = _sources_of_procedures(chosen) - {memory.id for memory in chosen}
    return [each for each in store.get_many(sorted(sources)) if each.type == "resource"]


def _checked(store: Store, memory: Memory) -> Memory:
    if is_barred(store, memory):
        raise BadInput(f"Leave out {memory.id}. {_NEVER}")
    if memory.superseded_by:
        raise BadInput(f"{memory.id} is out of date. Use {memory.superseded_by}, its successor.")
    return memory


def _is_fit(store: Store, memory: Memory, types: Sequence[MemoryType]) -> bool:
    """A transcript is so many episodes, and an address book's card is not knowledge."""
    if isinstance(memory.body, Resource) and memory.body.resource_type == "contact":
        return False
    return ("episodic" in types or not is_transcript(memory)) and not is_barred(store, memory)


def _all_in(store: Store, scope: Scope, hint: MemoryType | None) -> Iterator[Memory]:
    for kind in [hint] if hint and hint in scope.types else scope.types:
        yield from reversed([each for each in store.memories([kind]) if _is_in(scope, each)])


def _is_in(scope: Scope, memory: Memory) -> bool:
    return memory.type in scope.types and scope.start <= memory.time.timestamp() < scope.end


def _on_topic(store: Store, request: Request, scope: Scope, depth: int) -> Iterator[Memory]:
    topic = Topic(store, request.topic)
    found = topic.matches(scope, depth)
    # What was drawn from a document on the topic is on it too, whatever its words.
    titled = [m.id for m in found if isinstance(m.body, Resource) and topic.names(m.body.title)]
    drawn = (m for m in store.derived_from(titled) if _is_in(scope, m) and not is_private(m))
    found = list({m.id: m for m in (*found, *drawn) if not m.superseded_by}.values())
    distilled = _sources_of_procedures(found)
    for memory in sorted(found, key=lambda each: each.type != request.hint):
        if not isinstance(body := memory.body, Resource):
            yield memory
        elif memory.id in distilled and request.hint != "resource":
            # Its procedure stands for it, unless it is little more than that.
            if not body.evicted and len(body.content) <= _SHORT_DOCUMENT and topic.fills(body):
                yield memory
        elif topic.names(body.title) or (body.content and topic.fills(body)):
            yield memory


def _sources_of_procedures(memories: Iterable[Memory]) -> set[str]:
    return {source for each in memories if each.type == "procedural" for source in each.sources}
