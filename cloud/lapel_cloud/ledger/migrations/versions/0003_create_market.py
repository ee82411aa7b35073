"""Offers, who may open them, credits and communities."""

import sqlalchemy as sa
from alembic import op

from lapel_cloud.ledger.migrations.helpers import create

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    text, blob, whole, time = sa.String, sa.LargeBinary, sa.BigInteger, sa.Double
    create(
        "offers",
        ["id"],
        id=text,
        owner=text,
        audience=text,
        community=text,
        state=text,
        price=whole,
        expires=time,
        updated=time,
        sealed=blob,
    )
    create(
        "offered_memories",
        ["owner", "memory", "offer"],
        _part_of("offer", "offers"),
        owner=text,
        memory=text,
        offer=text,
        version=text,
    )
    create(
        "grants",
        ["offer", "owner"],
        _part_of("offer", "offers"),
        offer=text,
        owner=text,
        stars=sa.Integer,
        sealed=blob,
    )
    create(
        "accesses",
        ["offer", "owner", "time"],
        _part_of("offer", "offers"),
        offer=text,
        owner=text,
        time=time,
        action=text,
    )
    create(
        "postings",
        ["account", "transfer"],
        account=text,
        transfer=text,
        cents=whole,
        time=time,
        reason=text,
        offer=text,
    )
    create("communities", ["id"], id=text, is_open=sa.Boolean, sealed=blob)
    create(
        "members",
        ["community", "owner"],
        _part_of("community", "communities"),
        community=text,
        owner=text,
        role=text,
        subscribed=sa.Boolean,
        joined=time,
    )
    op.create_index("offers_by_owner", "offers", ["owner"])
    op.create_index("grants_by_owner", "grants", ["owner"])


def _part_of(column: str, table: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{table}.id"], ondelete="CASCADE")
