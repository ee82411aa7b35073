"""Picking memories, reviewing them and ordering a pack. Only a device makes one."""

from datetime import tzinfo
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response

from lapel_cloud.dashboard.account import Account
from lapel_cloud.dashboard.market import forms
from lapel_cloud.dashboard.market.drafts import Draft, draft_of
from lapel_cloud.dashboard.market.forms import Typed
from lapel_cloud.dashboard.market.frame import market_page
from lapel_cloud.market import communities, offering
from lapel_shared.errors import BadInput, LapelError, NotFound
from lapel_shared.market.credits import parse_credits
from lapel_shared.market.outline import summary_of
from lapel_shared.market.records import Outline, Publication
from lapel_shared.memory import Memory
from lapel_shared.packs.contents import MOST_MEMORIES
from lapel_shared.packs.gathering import DEFAULT_TYPES, gather
from lapel_shared.system.clock import whole_days
from lapel_shared.system.ids import derived_id, new_id
from lapel_shared.web.pages import redirect

_MOST_FOUND = 100  # their ids must fit an address
_Kind = Literal["procedural", "semantic", "resource", "episodic"]

router = APIRouter(prefix="/publish")


@router.get("")
def pick(
    request: Request,
    account: Account,
    kinds: Annotated[list[_Kind], Query(alias="type", default_factory=list)],
    q: Annotated[str | None, Query(max_length=500)] = None,
    since: str = "",
    until: str = "",
) -> Response:
    now, types = account.now(), kinds or DEFAULT_TYPES
    found: list[Memory] = []
    refusal = None
    try:
        start, end = whole_days(forms.day_of(since), forms.day_of(until), now.tzinfo)
        if q is not None:
            with account.store(embedded=True) as store:
                found = gather(
                    store, q, now=now, types=types, since=start, until=end, limit=_MOST_FOUND
                )
    except NotFound:
        pass  # the page says what to try
    except BadInput as error:
        refusal = error
    asked = {"q": q, "types": types, "since": since, "until": until}
    return market_page(
        request, account, "pick", refusal, asked=asked, found=found, most=_MOST_FOUND
    )


@router.get("/review")
def review(
    request: Request,
    account: Account,
    picked: Annotated[list[str], Query(alias="m", default_factory=list, max_length=MOST_MEMORIES)],
) -> Response:
    with account.store() as store:
        draft = draft_of(store, picked)
    return _review(request, account, draft, typed=draft.suggestions | {"nonce": new_id()})


@router.post("")
def order(request: Request, account: Account, typed: Typed) -> Response:
    with account.store() as store:
        draft = draft_of(store, typed["memories"].split()[:MOST_MEMORIES])
    try:
        if not draft.items or draft.digest != typed["digest"]:
            raise BadInput("These memories changed while you typed. Read them again, then publish.")
        wanted = _publication(draft, typed, account.now().tzinfo)
        # The same form makes the same order. One that was edited must not pass for a repeat.
        offer_id = derived_id(account.user, typed["nonce"], wanted.to_json())
        wanted = wanted.model_copy(update={"id": offer_id})
        offering.publish(account.cloud.ledger, account.user, wanted)
    except LapelError as error:
        return _review(request, account, draft, error, typed=typed)
    return redirect(request, f"/market/offers/{offer_id}")


def _review(
    request: Request, account: Account, draft: Draft, error: LapelError | None = None, **values: Any
) -> Response:
    joined = [each for each in communities.visible(account.cloud.ledger, account.user) if each.role]
    summary = summary_of(draft.items)
    return market_page(
        request, account, "review", error, draft=draft, summary=summary, joined=joined, **values
    )


def _publication(draft: Draft, typed: Typed, zone: tzinfo | None) -> Publication:
    outline = Outline(
        title=forms.heading(typed, "title"),
        description=forms.paragraphs(typed, "description"),
        preview=forms.paragraphs(typed, "preview"),
        summary=summary_of(draft.items),
    )
    expires = forms.expiry(typed["expires"], zone)
    return Publication(
        id=draft.digest, outline=outline, memories=draft.versions, expires=expires, **_terms(typed)
    )


def _terms(typed: Typed) -> dict[str, Any]:
    """The form sends every audience's field, and only the chosen one's counts."""
    match typed["audience"]:
        case "listed":
            return {"audience": "listed", "price": parse_credits(typed["price"])}
        case "people":
            return {"audience": "people", "people": forms.names(typed["people"])}
        case "community":
            return {"audience": "community", "community": forms.name(typed["community"])}
    raise BadInput("Choose who may have it.")
