"""Accounts, the change log and the inbox."""

import sqlalchemy as sa
from alembic import op

from lapel_cloud.ledger.migrations.helpers import create

revision = "0001"
down_revision = None


def upgrade() -> None:
    text, blob, whole = sa.String, sa.LargeBinary, sa.BigInteger
    create("users", ["id"], id=text, sealed_name=blob, sealed_key=blob, head=whole)
    create(
        "invites", ["secret_hash"], secret_hash=text, owner=text, expires=sa.Double, used=sa.Boolean
    )
    create(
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
    create(
        "entries",
        ["owner", "position"],
        sa.Column("sealed", blob),
        owner=text,
        position=whole,
        token=text,
        memory=text,
        tombstone=sa.Boolean,
    )
    create("citations", ["owner", "source", "memory"], owner=text, source=text, memory=text)
    create("bars", ["owner", "source", "type"], owner=text, source=text, type=text)
    create(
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
    create("pictures", ["owner", "memory"], owner=text, memory=text, sealed=blob)
    create("proposals", ["owner", "id"], owner=text, id=text, device=text, sealed=blob)
    create(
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
    create(
        "consolidations",
        ["owner", "time"],
        owner=text,
        time=sa.Double,
        position=whole,
        made=text,
        undone=sa.Boolean,
    )
    create("backup_marks", ["owner"], owner=text, position=whole)
    op.create_index("entries_by_memory", "entries", ["owner", "memory"])
    op.create_index("citations_by_memory", "citations", ["owner", "memory"])
    op.create_index("batches_by_stage", "batches", ["stage", "due"])
