"""Sign-in links and sessions. The store keeps only their hashes, and when each was made."""

import secrets
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from lapel_shared.errors import LapelError
from lapel_shared.store.database import Database
from lapel_shared.system.ids import hashed
from lapel_shared.web.sessions import LINK_SECONDS, SESSION_SECONDS, Visitor, sign_in_link

_LINKS, _SESSIONS, _ADDRESS = "ui_links", "ui_sessions", "ui_address"
_LIFETIMES = {_LINKS: LINK_SECONDS, _SESSIONS: SESSION_SECONDS}


class Link(NamedTuple):
    url: str  # of the site
    link: str
    fingerprint: str | None  # of the certificate, if it is served over TLS


class DeviceSessions:
    """Safe for every thread, given a connection of its own."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._lock = threading.Lock()

    @contextmanager
    def served_at(self, url: str, fingerprint: str | None) -> Iterator[None]:
        """Meanwhile, any process can make links that lead there."""
        with self._writing():
            self._db.set_state(_ADDRESS, [url, fingerprint])
        try:
            yield
        finally:
            with self._writing():
                if self._db.get_state(_ADDRESS) == [url, fingerprint]:
                    self._db.set_state(_ADDRESS, None)

    def new_link(self) -> Link:
        with self._writing():
            if not (address := self._db.get_state(_ADDRESS)):
                raise LapelError("The page is not being served. Start it with `lapel ui`.")
            url, fingerprint = address
            return Link(url, sign_in_link(url, self._issue(_LINKS)), fingerprint)

    def redeem(self, code: str) -> str | None:
        with self._writing():
            return self._issue(_SESSIONS) if self._withdraw(_LINKS, code) else None

    def identify(self, token: str) -> Visitor | None:
        with self._lock:
            known = hashed(token) in self._fresh(_SESSIONS)
        return Visitor(hashed(token), socket.gethostname()) if known else None

    def end(self, token: str) -> None:
        with self._writing():
            self._withdraw(_SESSIONS, token)

    def end_all(self) -> int:
        """Unused links go too. Returns how many sessions there were."""
        with self._writing():
            ended = len(self._fresh(_SESSIONS))
            for kind in _LIFETIMES:
                self._db.set_state(kind, {})
        return ended

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._lock, self._db.writing():
            yield

    def _fresh(self, kind: str) -> dict[str, float]:
        # In either direction, or a clock that was set back would make them last.
        held, now = self._db.get_state(kind, {}), time.time()
        return {each: made for each, made in held.items() if abs(now - made) < _LIFETIMES[kind]}

    def _issue(self, kind: str) -> str:
        secret = secrets.token_urlsafe(24)
        self._db.set_state(kind, self._fresh(kind) | {hashed(secret): time.time()})
        return secret

    def _withdraw(self, kind: str, secret: str) -> bool:
        held = self._fresh(kind)
        if found := held.pop(hashed(secret), None) is not None:
            self._db.set_state(kind, held)
        return found
