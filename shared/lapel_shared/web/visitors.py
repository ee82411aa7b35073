"""Who is at the browser: a one-time link is traded for a session, which a cookie carries."""

import hashlib
import hmac
from typing import Annotated, NamedTuple, Protocol

from fastapi import Depends, HTTPException, Request, Response

LINK_SECONDS = 15 * 60
SESSION_SECONDS = 14 * 86_400


class Visitor(NamedTuple):
    id: str
    name: str


class Sessions(Protocol):
    def redeem(self, code: str) -> str | None:
        """A new session's token, if this is a link's code that is unused and fresh."""

    def identify(self, token: str) -> Visitor | None: ...

    def end(self, token: str) -> None: ...


def sign_in_link(origin: str, code: str) -> str:
    return f"{origin.rstrip('/')}/sign-in?code={code}"


def token_of(request: Request) -> str:
    return request.cookies.get(_cookie_name(request, "session"), "")


def form_token(request: Request) -> str:
    """What every form must send back. Another site can neither read it nor work it out."""
    return hmac.new(token_of(request).encode(), b"form", hashlib.sha256).hexdigest()


async def check_form_token(request: Request) -> None:
    if request.method not in ("GET", "HEAD"):
        sent = str((await request.form()).get("csrf", ""))
        if not hmac.compare_digest(sent.encode(), form_token(request).encode()):
            raise HTTPException(403, "That form is out of date. Reload the page, and try again.")


def read_cookie(request: Request, purpose: str) -> str:
    return request.cookies.get(_cookie_name(request, purpose), "")


def set_cookie(request: Request, response: Response, purpose: str, value: str, age: int) -> None:
    """An `age` of 0 removes it."""
    response.set_cookie(
        _cookie_name(request, purpose),
        value,
        max_age=age,
        secure=request.scope["scheme"] == "https",
        httponly=True,
        samesite="strict",
    )


def _cookie_name(request: Request, purpose: str) -> str:
    # Cookies ignore ports, and both sites may be on one machine.
    prefix = "__Host-" if request.scope["scheme"] == "https" else ""
    return f"{prefix}lapel-{request.app.state.site.name}-{purpose}"


def _visitor(request: Request) -> Visitor:
    visitor: Visitor = request.state.visitor
    return visitor


SignedIn = Annotated[Visitor, Depends(_visitor)]
