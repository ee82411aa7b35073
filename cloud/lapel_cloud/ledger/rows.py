"""One user's rows, within one transaction."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from lapel_cloud.ledger.sealing import Key


class Rows:
    """Every statement made here is confined to the owner, which is what keeps users apart."""

    def __init__(self, connection: sa.Connection, owner: str, key: Key) -> None:
        self.connection = connection
        self.owner = owner
        self.key = key

    def select(
        self, table: sa.Table, *conditions: Any, order_by: Any = None, limit: int | None = None
    ) -> Sequence[Any]:
        query = table.select().where(table.c.owner == self.owner, *conditions)
        return self.connection.execute(query.order_by(order_by).limit(limit)).all()

    def first(self, table: sa.Table, *conditions: Any) -> Any:
        return next(iter(self.select(table, *conditions, limit=1)), None)

    def insert(self, table: sa.Table, **values: Any) -> None:
        self.connection.execute(table.insert(), {"owner": self.owner, **values})

    def update(self, table: sa.Table, *conditions: Any, **values: Any) -> int:
        statement = table.update().where(table.c.owner == self.owner, *conditions)
        return self.connection.execute(statement.values(**values)).rowcount

    def delete(self, table: sa.Table, *conditions: Any) -> int:
        statement = table.delete().where(table.c.owner == self.owner, *conditions)
        return self.connection.execute(statement).rowcount

    def erased(self, count: int) -> None:
        """Report that content was removed, so that no copy of it is left in the database's log."""
        if count:
            self.connection.info["erased"] = True
