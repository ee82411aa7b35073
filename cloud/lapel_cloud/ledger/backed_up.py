"""How much of each user's log is in a backup, and so is safe for a device to let go of."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import sqlalchemy as sa

from lapel_cloud.ledger.ledger import Ledger
from lapel_cloud.ledger.rows import Rows
from lapel_cloud.ledger.tables import backup_marks, entries, users
from lapel_shared.errors import NotFound


@contextmanager
def marking_backed_up(ledger: Ledger) -> Iterator[None]:
    """What was logged before the block began counts as backed up, if the block succeeds."""
    with ledger.db.transaction(writing=False) as connection:
        heads = connection.execute(sa.select(users.c.id, users.c.head)).all()
    yield
    for user, head in heads:
        with suppress(NotFound), ledger.open(user, writing=True) as user_ledger:
            user_ledger.rows.delete(backup_marks)
            user_ledger.rows.insert(backup_marks, position=head)


def backed_up(rows: Rows, memory_ids: Sequence[str]) -> list[str]:
    """Those whose newest entry is in the latest backup."""
    mark = rows.first(backup_marks)
    query = sa.select(entries.c.memory).where(
        entries.c.owner == rows.owner,
        entries.c.memory.in_(memory_ids),
        entries.c.sealed.is_not(None),
        entries.c.position <= (mark.position if mark else 0),
    )
    return list(rows.connection.scalars(query))
