"""Signing in: a one-time link is traded for a session. Nothing here needs a web framework."""

from typing import NamedTuple, Protocol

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


def address_of(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def sign_in_link(origin: str, code: str) -> str:
    return f"{origin.rstrip('/')}/sign-in?code={code}"


def link_notice(link: str) -> str:
    return f"Open this in a browser within {LINK_SECONDS // 60} minutes. It works once:\n{link}"
