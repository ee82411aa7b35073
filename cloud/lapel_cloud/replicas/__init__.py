"""Searchable copies of users' ledgers: the device's own store, used as a disposable cache."""

import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from lapel_cloud.ledger import Ledger
from lapel_cloud.ledger.log import Cursor
from lapel_cloud.replicas.cache_folder import CacheFolder
from lapel_cloud.settings import CacheSettings
from lapel_cloud.threads import repeating, survived
from lapel_shared.errors import LapelError, NotFound
from lapel_shared.store import Store
from lapel_shared.store.database import Database


class Replicas:
    def __init__(self, ledger: Ledger, folder: Path, settings: CacheSettings) -> None:
        self._ledger = ledger
        self._folder = CacheFolder(folder)
        self._settings = settings
        self._idle: OrderedDict[str, Store] = OrderedDict()
        self._swept: dict[str, str] = {}  # each user's newest token, as of the last sweep
        self._lock = threading.Lock()

    @contextmanager
    def open(self, user: str, *, embedded: bool = True) -> Iterator[Store]:
        """The user's memories as the ledger has them now. Hold it briefly: others wait for it."""
        is_new = not self._folder.has(user)
        with self._folder.turn(user):
            self._folder.mark_used(user)
            store = self._caught_up(user)
            try:
                if embedded:
                    store.vectors.catch_up()
                yield store
            finally:
                self._put_back(user, store)
        if is_new:
            self._trim()

    def refresh(self, user: str, *, wait: bool = True) -> None:
        """Carry the ledger's deletions into the user's cache, if this node has one."""
        if self._folder.has(user):
            with self._folder.turn(user, wait=wait), suppress(NotFound):
                was_open = user in self._idle
                store = self._caught_up(user)
                if was_open:
                    self._put_back(user, store)
                else:
                    store.db.close()

    def discard(self, user: str, *, wait: bool = True) -> None:
        with self._folder.turn(user, wait=wait):
            if store := self._take(user):
                store.db.close()
            self._folder.remove(user)

    def tended(self) -> AbstractContextManager[None]:
        """Sweep for the length of a `with` block."""
        return repeating("Sweeping the caches", self.sweep, self._settings.sweep_seconds)

    def sweep(self) -> None:
        """Honour what was deleted through other nodes, and keep within the disk's bound."""
        cached, tokens = self._folder.users(), self._ledger.newest_tokens()
        swept = {}
        for user in cached:
            with survived("Sweeping a cache"), suppress(BlockingIOError):
                if user not in tokens or self._swept.get(user) != tokens[user]:
                    self.refresh(user, wait=False)
                swept[user] = tokens.get(user, "")
        self._swept = swept
        self._trim()
        with self._lock:  # those that another process has removed
            for user in [user for user, store in self._idle.items() if not store.db.path.exists()]:
                self._idle.pop(user).db.close()

    def close(self) -> None:
        with self._lock:
            while self._idle:
                self._idle.popitem()[1].db.close()

    def _trim(self) -> None:
        for user in self._folder.beyond(self._settings.disk_mb * 1e6):
            with suppress(BlockingIOError):
                self.discard(user, wait=False)

    def _caught_up(self, user: str) -> Store:
        store = self._take(user)
        try:
            with self._ledger.open(user) as user_ledger:
                key = user_ledger.rows.key.derive("cache")
                store = store or self._load(user, key)
                if not user_ledger.log.knows(_cursor(store)):
                    store.db.close()
                    self._folder.empty(user)
                    store = self._load(user, key)
            for page in self._ledger.pages(user, _cursor(store)):
                if page.changes:
                    with store.db.writing():
                        store.apply(page.changes)
                        store.db.set_state("cursor", page.cursor)
        except BaseException as error:
            if store:
                store.db.close()
            if isinstance(error, NotFound):  # the account was deleted
                self._folder.remove(user)
            raise
        return store

    def _load(self, user: str, key: bytes) -> Store:
        try:
            return Store(Database(self._folder.file(user), key, durable=False))
        except LapelError:  # damaged, or from another ledger or release
            self._folder.empty(user)
            return Store(Database(self._folder.file(user), key, durable=False))

    def _take(self, user: str) -> Store | None:
        with self._lock:
            store = self._idle.pop(user, None)
        if store and not store.db.path.exists():
            store.db.close()
            return None
        return store

    def _put_back(self, user: str, store: Store) -> None:
        with self._lock:
            self._idle[user] = store
            if len(self._idle) > self._settings.open_users:
                self._idle.popitem(last=False)[1].db.close()


def _cursor(store: Store) -> Cursor:
    return Cursor(*store.db.get_state("cursor", ()))
