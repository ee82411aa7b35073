"""Communities and their members. One that has members always has a moderator."""

import time
from typing import Any

from lapel_cloud.ledger import Ledger
from lapel_cloud.ledger.tables import communities, members, offers
from lapel_cloud.market.floor import Floor, trading
from lapel_shared.errors import BadInput, LapelError, NotFound
from lapel_shared.market.records import Community, Member


def create(ledger: Ledger, user: str, wanted: Community) -> Community:
    """Its maker is its first moderator. A repeat by a moderator changes its details."""
    with trading(ledger, user, writing=True) as floor:
        community = floor.accounts.id_of(wanted.name, "community")
        named = Community(name=wanted.name, description=wanted.description).to_json().encode()
        values = {"is_open": wanted.is_open, "sealed": floor.accounts.seal(named, community)}
        if _role(floor, community) == "moderator":
            floor.update(communities, communities.c.id == community, **values)
        elif floor.first(communities, communities.c.id == community):
            raise BadInput("A community of that name exists. Choose another.")
        else:
            floor.insert(communities, id=community, **values)
            _set_role(floor, community, user, "moderator")
        return _view(floor, floor.first(communities, communities.c.id == community))


def visible(ledger: Ledger, user: str) -> list[Community]:
    """Their own first, and then the open ones."""
    with trading(ledger, user) as floor:
        rows = [row for row in floor.select(communities) if row.is_open or _role(floor, row.id)]
        found = [_view(floor, row) for row in rows]
    return sorted(found, key=lambda each: (not each.role, each.name.casefold()))


def set_member(
    ledger: Ledger,
    user: str,
    community: str,
    *,
    name: str = "",
    role: str | None = None,
    subscribed: bool | None = None,
) -> Community:
    """`name` is empty for the user, and a `role` of "" is none."""
    if role not in (None, "", "member", "moderator"):
        raise BadInput("A role is member or moderator.")
    with trading(ledger, user, writing=True) as floor:
        row = _find(floor, community)
        who, held = floor.user_named(name) if name else user, _role(floor, row.id)
        if held != "moderator" and (who != user or role == "moderator"):
            raise LapelError("Only a moderator of the community may do that.")
        if role is not None:
            _set_role(floor, row.id, who, role)
        roles = {each.role for each in floor.select(members, members.c.community == row.id)}
        if roles == {"member"}:
            raise LapelError("It would have no moderator. Make another member one first.")
        if subscribed is not None:
            own = (members.c.community == row.id, members.c.owner == user)
            if who != user or not floor.update(members, *own, subscribed=subscribed):
                raise LapelError("Only its members subscribe, and each for themselves.")
        _mend(floor, row.id)
        return _view(floor, row)


def leave_all(floor: Floor) -> None:
    for member in floor.select(members, members.c.owner == floor.user):
        _set_role(floor, member.community, floor.user, "")
        _mend(floor, member.community)


def joined_community(floor: Floor, name: str) -> Any:
    if not _role(floor, (row := _find(floor, name)).id):
        raise LapelError("Only its members may contribute. Join it first.")
    return row


def unseal_community(floor: Floor, row: Any) -> Community:
    return Community.model_validate_json(floor.accounts.unseal(row.sealed, row.id))


def _find(floor: Floor, name: str) -> Any:
    row = floor.first(communities, communities.c.id == floor.accounts.id_of(name, "community"))
    if not row or not (row.is_open or _role(floor, row.id)):
        raise NotFound(f"No community called '{name}' is open to you. Ask a moderator to add you.")
    return row


def _role(floor: Floor, community: str) -> str:
    return getattr(floor.membership(community), "role", "")


def _set_role(floor: Floor, community: str, user: str, role: str) -> None:
    this = (members.c.community == community, members.c.owner == user)
    if not role:
        floor.delete(members, *this)
    elif not floor.update(members, *this, role=role):
        floor.insert(
            members,
            community=community,
            owner=user,
            role=role,
            subscribed=False,
            joined=time.time(),
        )


def _mend(floor: Floor, community: str) -> None:
    """With nobody left it ends, so that whoever takes its name gets none of its collection."""
    left = floor.select(members, members.c.community == community, order_by=members.c.joined)
    if not left:
        floor.delete(offers, offers.c.community == community)
        floor.delete(communities, communities.c.id == community)
    elif all(each.role != "moderator" for each in left):
        _set_role(floor, community, left[0].owner, "moderator")


def _view(floor: Floor, row: Any) -> Community:
    everyone = floor.select(members, members.c.community == row.id, order_by=members.c.joined)
    own = floor.membership(row.id)
    listed = (Member(name=floor.name_of(each.owner), role=each.role) for each in everyone)
    return unseal_community(floor, row).model_copy(
        update={
            "is_open": row.is_open,
            "size": len(everyone),
            "role": own.role if own else "",
            "subscribed": bool(own and own.subscribed),
            "members": tuple(listed) if own else (),
        }
    )
