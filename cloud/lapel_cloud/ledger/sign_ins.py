"""The dashboard's one-time links and the sessions that they become. Only hashes are kept."""

import secrets
import time

import sqlalchemy as sa

from lapel_cloud.ledger.accounts import Accounts
from lapel_cloud.ledger.database import Database
from lapel_cloud.ledger.tables import devices, sign_ins
from lapel_shared.system.ids import hashed
from lapel_shared.web.sessions import LINK_SECONDS, SESSION_SECONDS, Visitor


class SignIns:
    def __init__(self, db: Database, accounts: Accounts) -> None:
        self._db = db
        self._accounts = accounts

    def new_code(self, user: str, device: str = "") -> str:
        """What a device asked for ends when that device is revoked."""
        with self._db.transaction(writing=True) as connection:
            connection.execute(sign_ins.delete().where(sign_ins.c.expires < time.time()))
            return _add(connection, user, device, is_link=True)

    def redeem(self, code: str) -> str | None:
        spend = sign_ins.delete().where(*_valid(code), sign_ins.c.is_link)
        with self._db.transaction(writing=True) as connection:
            link = connection.execute(spend.returning(sign_ins.c.owner, sign_ins.c.device)).first()
            return _add(connection, link.owner, link.device, is_link=False) if link else None

    def identify(self, token: str) -> Visitor | None:
        query = sa.select(sign_ins.c.owner).where(*_valid(token), ~sign_ins.c.is_link)
        with self._db.transaction(writing=False) as connection:
            user = connection.scalar(query)
            return Visitor(user, self._accounts.name_of(connection, user)) if user else None

    def end(self, token: str) -> None:
        with self._db.transaction(writing=True) as connection:
            connection.execute(sign_ins.delete().where(sign_ins.c.secret_hash == hashed(token)))

    def end_all(self, user: str) -> None:
        with self._db.transaction(writing=True) as connection:
            connection.execute(sign_ins.delete().where(sign_ins.c.owner == user))


def _valid(secret: str) -> tuple[sa.ColumnElement[bool], ...]:
    revoked = sa.exists().where(devices.c.id == sign_ins.c.device, devices.c.revoked)
    return sign_ins.c.secret_hash == hashed(secret), sign_ins.c.expires > time.time(), ~revoked


def _add(connection: sa.Connection, user: str, device: str, *, is_link: bool) -> str:
    secret = secrets.token_urlsafe(32)
    connection.execute(
        sign_ins.insert().values(
            secret_hash=hashed(secret),
            owner=user,
            is_link=is_link,
            device=device,
            expires=time.time() + (LINK_SECONDS if is_link else SESSION_SECONDS),
        )
    )
    return secret
