"""Facts as a tree, the other types as lists, and search."""

import itertools
from collections.abc import Sequence
from datetime import date
from typing import Annotated, Literal, NamedTuple

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import PlainTextResponse
from pydantic import BeforeValidator, Field

from lapel_cloud.dashboard.account import Account
from lapel_cloud.dashboard.slices import PER_PAGE, Slice
from lapel_cloud.userdata.catalogue import Catalogue, Folder, branch_of
from lapel_shared.errors import BadInput
from lapel_shared.memory import Memory, Semantic
from lapel_shared.recall import Hit, search
from lapel_shared.store import Store
from lapel_shared.store.passages import EVERYTHING, Scope
from lapel_shared.system.clock import whole_days
from lapel_shared.system.files import tidied
from lapel_shared.web.pages import render

_BRANCHES_SHOWN = 30
_PAGES_OF_HITS = 10
_FOLDERS = {"procedures": "procedural", "documents": "resource", "meetings": "meeting"}

_Plausible = Annotated[date, Field(ge=date(1800, 1, 1), le=date(2999, 12, 31))]
_Day = Annotated[_Plausible | None, BeforeValidator(lambda typed: typed or None)]

router = APIRouter()


class Level(NamedTuple):
    folders: list[Folder]
    more: str  # the name that follows those shown


@router.get("/pulse")
def pulse(account: Account) -> Response:
    """What a page watches, to know when to look again."""
    with account.user_ledger() as user_ledger:
        return PlainTextResponse(str(user_ledger.log.head()))


@router.get("/facts")
def facts(
    request: Request,
    account: Account,
    branch: Annotated[list[str], Query(alias="in", default_factory=list, max_length=10)],
    page: Slice,
    start: str = "",
) -> Response:
    with account.store() as store:
        catalogue, path = Catalogue(store), ["semantic", *branch]
        found = catalogue.memories(path, page.start, page.size)
        levels = [_level(catalogue, path[:n], chosen=name) for n, name in enumerate(branch, 1)]
        return render(
            request,
            "facts.html",
            counts=catalogue.counts(),
            branch=branch,
            levels=[*levels, _level(catalogue, path, start=start)],
            groups=[(key, list(group)) for key, group in itertools.groupby(found, _branch)],
            page=page.number,
            more=page.end < catalogue.size(path),
        )


def listing(request: Request, account: Account, page: Slice) -> Response:
    name = request.url.path.strip("/")
    with account.store() as store:
        catalogue = Catalogue(store)
        counts = catalogue.counts()
        found = catalogue.memories([_FOLDERS[name]], page.start, page.size)
    more = page.end < counts[_FOLDERS[name]]
    return render(
        request, f"{name}.html", counts=counts, memories=found, page=page.number, more=more
    )


for _name in _FOLDERS:
    router.get(f"/{_name}")(listing)


@router.get("/search")
def searching(
    request: Request,
    account: Account,
    q: Annotated[str, Query(max_length=500)] = "",
    kind: Annotated[
        Literal["", "episodic", "semantic", "procedural", "resource"], Query(alias="type")
    ] = "",
    since: _Day = None,
    until: _Day = None,
    page: Annotated[int, Query(ge=1, le=_PAGES_OF_HITS)] = 1,
) -> Response:
    if since and until and since > until:
        raise BadInput("The first date is after the last. Go back, and swap them.")
    now = account.now()
    start, stop = whole_days(since, until, now.tzinfo)
    scope = Scope(
        (kind,) if kind else EVERYTHING.types,  # naming all four would cost a filter
        start.timestamp() if start else EVERYTHING.start,
        stop.timestamp() if stop else EVERYTHING.end,
    )
    end = page * PER_PAGE
    with account.store(embedded=bool(q := tidied(q))) as store:
        counts = Catalogue(store).counts()
        hits = search(store, q, now=now, limit=end + 1, scope=scope, or_nothing=True)
        if not q and (kind or since or until):
            hits = _newest(store, scope, end + 1)
    return render(
        request,
        "search.html",
        counts=counts,
        asked={"q": q, "type": kind, "since": since or "", "until": until or ""},
        hits=hits[end - PER_PAGE : end],
        page=page,
        more=len(hits) > end and page < _PAGES_OF_HITS,
    )


def _newest(store: Store, scope: Scope, limit: int) -> list[Hit]:
    each_type = (
        store.select(type=kind).between(scope.start, scope.end).current() for kind in scope.types
    )
    ids = [memory_id for chosen in each_type for memory_id in chosen.newest_first().ids(limit)]
    found = sorted(store.get_many(ids), key=lambda memory: memory.time, reverse=True)
    return [Hit(memory, 0, memory.text) for memory in found[:limit]]


def _level(catalogue: Catalogue, path: Sequence[str], chosen: str = "", start: str = "") -> Level:
    found = catalogue.folders(path, start=start, limit=_BRANCHES_SHOWN + 1)
    shown = found[:_BRANCHES_SHOWN]
    if chosen and not start and chosen.casefold() not in (f.name.casefold() for f in shown):
        return _level(catalogue, path, start=chosen)
    return Level(shown, "".join(each.name for each in found[_BRANCHES_SHOWN:]))


def _branch(memory: Memory) -> list[str]:
    return branch_of(memory.body) if isinstance(memory.body, Semantic) else []
