"""Accounts, the change log and the inbox."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    text, blob, whole = sa.String, sa.LargeBinary, sa.BigInteger
    _create("users", ["id"], id=text, sealed_name=blob, sealed_key=blob, head=whole)
    _create(
        "invites", ["secret_hash"], secret_hash=text, owner=text, expires=sa.Double, used=sa.Boolean
    )
    _create(
        "devices",
        ["id"],
        sa.UniqueConstraint("token_hash"),
        id=text,
        owner=text,
        token_hash=text,
        sealed_name=blob,
        paired=sa.Double,
        revoked=sa.Boolean,
    )
    _create(
        "entries",
        ["owner", "position"],
        sa.Column("sealed", blob),
        owner=text,
        position=whole,
        token=text,
        memory=text,
        tombstone=sa.Boolean,
    )
    _create("citations", ["owner", "source", "memory"], owner=text, source=text, memory=text)
    _create("bars", ["owner", "source", "type"], owner=text, source=text, type=text)
    _create(
        "batches",
        ["owner", "id"],
        owner=text,
        id=text,
        device=text,
        position=whole,
        captures=text,
        stage=text,
        failures=sa.Integer,
        due=sa.Double,
        problem=text,
    )
    _create("pictures", ["owner", "memory"], owner=text, memory=text, sealed=blob)
    _create("proposals", ["owner", "id"], owner=text, id=text, device=text, sealed=blob)
    _create(
        "spending",
        ["owner", "day", "agent"],
        owner=text,
        day=text,
        agent=text,
        calls=whole,
        input_tokens=whole,
        output_tokens=whole,
        usd=sa.Double,
    )
    _create(
        "consolidations",
        ["owner", "time"],
        owner=text,
        time=sa.Double,
        position=whole,
        made=text,
        undone=sa.Boolean,
    )
    _create("backup_marks", ["owner"], owner=text, position=whole)
    op.create_index("entries_by_memory", "entries", ["owner", "memory"])
    op.create_index("citations_by_memory", "citations", ["owner", "memory"])
    op.create_index("batches_by_stage", "batches", ["stage", "due"])


def _create(table: str, key: list[str], *extras: Any, **required: Any) -> None:
    columns = [sa.Column(name, kind, nullable=False) for name, kind in required.items()]
    if "owner" in required:
        extras += (sa.ForeignKeyConstraint(["owner"], ["users.id"], ondelete="CASCADE"),)
    op.create_table(table, *columns, *extras, sa.PrimaryKeyConstraint(*key))
