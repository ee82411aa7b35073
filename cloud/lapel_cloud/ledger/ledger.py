"""The way in to the ledger: a user's book, opened for one transaction."""

import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from lapel_cloud.ledger import jobs
from lapel_cloud.ledger.accounts import Accounts
from lapel_cloud.ledger.consolidations import Consolidations
from lapel_cloud.ledger.database import Database
from lapel_cloud.ledger.disclosures import Disclosures, erase_expired
from lapel_cloud.ledger.inbox import OPEN, Inbox
from lapel_cloud.ledger.log import Cursor, Log, Page
from lapel_cloud.ledger.offered import Offered
from lapel_cloud.ledger.reports import Reports
from lapel_cloud.ledger.rows import Rows
from lapel_cloud.ledger.sealing import load_master_key
from lapel_cloud.ledger.sign_ins import SignIns
from lapel_cloud.ledger.spending import Spending
from lapel_cloud.ledger.tables import batches, entries, users
from lapel_shared.memory import Change
from lapel_shared.system.ids import new_id

_REBUILT_PER_BATCH = 40


class UserLedger:
    """All that the cloud holds for one user."""

    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        self.log = Log(rows)
        self.inbox = Inbox(rows)
        self.spending = Spending(rows)
        self.consolidations = Consolidations(rows)
        self.reports = Reports(rows)
        self.disclosures = Disclosures(rows)

    def receive(
        self,
        batch_id: str,
        device: str,
        changes: Iterable[Change],
        captures: Mapping[str, bytes | None],
        *,
        due: float = 0,
    ) -> None:
        """Take a device's batch. Its captures are queued once, however often it is sent."""
        self.write(changes, device)
        if not self.inbox.get([batch_id]):
            alive = {each.id: captures[each.id] for each in self.log.memories(captures)}
            self.inbox.add(batch_id, device, self.log.head(), alive, due=due)

    def write(self, changes: Iterable[Change], device: str) -> None:
        """Log changes. What a forgotten source took with it is rebuilt from its other sources."""
        changes, offered = list(changes), Offered(self.rows)
        ended = offered.ended_by(changes)
        forgotten, orphans = self.log.apply(changes)
        offered.revoke(ended, forgotten)
        if forgotten:
            self.inbox.forget(forgotten)
        remaining = sorted(self.log.memories(orphans), key=lambda memory: memory.time)
        for start in range(0, len(remaining), _REBUILT_PER_BATCH):
            captures = dict.fromkeys(each.id for each in remaining[start:][:_REBUILT_PER_BATCH])
            self.inbox.add(new_id(), device, self.log.head(), captures)


class Ledger:
    def __init__(self, home: Path, *, embedded: bool = False) -> None:
        self.db = Database(home, embedded=embedded)
        with self.db.transaction(writing=False) as connection:
            anyone = connection.scalar(sa.select(users.c.id).limit(1))
            self.accounts = Accounts(self.db, load_master_key(home, ledger_has_users=bool(anyone)))
            if anyone:  # a node with another key would make accounts that the rest cannot open
                self.accounts.key_of(connection, anyone, lock=False)
        self.sign_ins = SignIns(self.db, self.accounts)

    @contextmanager
    def open(self, user: str, *, writing: bool = False) -> Iterator[UserLedger]:
        """Writers of one user's book take turns."""
        with self.db.transaction(writing=writing) as connection:
            key = self.accounts.key_of(connection, user, lock=writing)
            user_ledger = UserLedger(Rows(connection, user, key))
            yield user_ledger
            if self.db.shared and user_ledger.inbox.made_due:  # the job commits with its batch
                jobs.offer(connection, "batches", [user])

    def pages(self, user: str, cursor: Cursor | None = None) -> Iterator[Page]:
        page = Page([], cursor or Cursor(), more=True)
        while page.more:
            with self.open(user) as user_ledger:
                page = user_ledger.log.after(page.cursor)
            yield page

    def users_with_work(self, only: str | None = None) -> list[str]:
        query = sa.select(batches.c.owner).where(OPEN, batches.c.due <= time.time()).distinct()
        if only:
            query = query.where(batches.c.owner == only)
        with self.db.transaction(writing=False) as connection:
            return list(connection.scalars(query))

    def newest_tokens(self) -> dict[str, str]:
        """For every user, a mark that changes whenever their log does."""
        newest = (entries.c.owner == users.c.id, entries.c.position == users.c.head)
        query = sa.select(users.c.id, sa.select(entries.c.token).where(*newest).scalar_subquery())
        with self.db.transaction(writing=False) as connection:
            return {user: token or "" for user, token in connection.execute(query)}

    def erase_expired(self) -> None:
        with self.db.transaction(writing=True) as connection:
            erase_expired(connection)

    def close(self) -> None:
        self.db.engine.dispose()
