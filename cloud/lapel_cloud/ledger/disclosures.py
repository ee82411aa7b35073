"""What each call showed the model: ids and counts, and never any text."""

import time
from datetime import UTC, datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from lapel_cloud.ledger.rows import Rows
from lapel_cloud.ledger.tables import disclosures, users
from lapel_shared.errors import NotFound
from lapel_shared.memory import Id, Record
from lapel_shared.system.ids import new_id

KEPT_DAYS = 30


class Disclosure(Record):
    agent: str
    model: str
    memories: tuple[Id, ...] = ()
    pictures: int = 0
    lent: int = 0  # items that a device lent for one question
    question: bool = False


class Call(NamedTuple):
    id: str
    time: datetime
    shown: Disclosure


class Disclosures:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows

    def add(self, shown: Disclosure) -> None:
        call_id = new_id()
        sealed = self._rows.key.seal(shown.to_json().encode(), f"disclosure {call_id}")
        self._rows.insert(disclosures, time=time.time(), id=call_id, sealed=sealed)

    def count(self) -> int:
        query = sa.select(sa.func.count()).where(*self._kept())
        return self._rows.connection.execute(query).scalar_one()

    def newest(self, limit: int, skip: int = 0) -> list[Call]:
        query = disclosures.select().where(*self._kept()).order_by(disclosures.c.time.desc())
        return list(map(self._open, self._rows.connection.execute(query.limit(limit).offset(skip))))

    def get(self, call_id: str) -> Call:
        if row := self._rows.first(disclosures, ~_expired(), disclosures.c.id == call_id):
            return self._open(row)
        raise NotFound(f"There is no such call. Each is on record for {KEPT_DAYS} days.")

    def _kept(self) -> tuple[sa.ColumnElement[bool], ...]:
        return disclosures.c.owner == self._rows.owner, ~_expired()

    def _open(self, row: Any) -> Call:
        record = self._rows.key.open(row.sealed, f"disclosure {row.id}")
        when = datetime.fromtimestamp(row.time, UTC)
        return Call(row.id, when, Disclosure.model_validate_json(record))


def erase_expired(connection: sa.Connection) -> None:
    # Naming every owner lets the primary key find the old rows.
    everyone = disclosures.c.owner.in_(sa.select(users.c.id))
    connection.execute(disclosures.delete().where(everyone, _expired()))


def _expired() -> sa.ColumnElement[bool]:
    return disclosures.c.time < time.time() - KEPT_DAYS * 86_400
