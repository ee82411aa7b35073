"""Searchable copies of users' ledgers: the device's own store, used as a disposable cache."""

import contextlib
import threading
from collections import OrderedDict, defaultdict
from collections.abc import Iterator
from pathlib import Path

from lapel_cloud.ledger import Ledger
from lapel_cloud.ledger.log import Cursor
from lapel_shared.errors import LapelError
from lapel_shared.store import Store
from lapel_shared.store.database import Database

_MOST_OPEN = 32


class Replicas:
    def __init__(self, ledger: Ledger, folder: Path) -> None:
        self._ledger = ledger
        self._folder = folder
        self._idle: OrderedDict[str, Store] = OrderedDict()
        self._turns: defaultdict[str, threading.RLock] = defaultdict(threading.RLock)
        self._lock = threading.Lock()

    @contextlib.contextmanager
    def open(self, user: str, *, embedded: bool = True) -> Iterator[Store]:
        """The user's memories as the ledger has them now. Hold it briefly: others wait for it."""
        with self._lock:
            turn = self._turns[user]
        with turn:
            with self._lock:
                store = self._idle.pop(user, None)
            store = self._caught_up(user, store)
            try:
                if embedded:
                    store.vectors.catch_up()
                yield store
            finally:
                self._put_back(user, store)

    def refresh(self, user: str) -> None:
        """Carry the ledger's deletions into the user's cache, if this node has one."""
        if self._path(user).exists():
            with self.open(user, embedded=False):
                pass

    def close(self) -> None:
        with self._lock:
            while self._idle:
                self._idle.popitem()[1].db.close()

    def _caught_up(self, user: str, store: Store | None) -> Store:
        with self._ledger.open(user) as book:
            key = book.rows.key.derive("cache")
            store = store or self._load(user, key)
            if not book.log.knows(_cursor(store)):
                store.db.close()
                self._discard(user)
                store = self._load(user, key)
        for page in self._ledger.pages(user, _cursor(store)):
            if page.changes:
                with store.db.writing():
                    store.apply(page.changes)
                    store.db.note("cursor", page.cursor)
        return store

    def _load(self, user: str, key: bytes) -> Store:
        self._folder.mkdir(mode=0o700, exist_ok=True)
        try:
            return Store(Database(self._path(user), key, durable=False))
        except LapelError:  # damaged, or from another ledger or release
            self._discard(user)
            return Store(Database(self._path(user), key, durable=False))

    def _put_back(self, user: str, store: Store) -> None:
        with self._lock:
            self._idle[user] = store
            if len(self._idle) > _MOST_OPEN:
                self._idle.popitem(last=False)[1].db.close()

    def _discard(self, user: str) -> None:
        for file in self._folder.glob(f"{user}.db*"):
            file.unlink(missing_ok=True)

    def _path(self, user: str) -> Path:
        return self._folder / f"{user}.db"


def _cursor(store: Store) -> Cursor:
    return Cursor(*store.db.recall("cursor", ()))
