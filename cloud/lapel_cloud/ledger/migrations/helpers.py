"""What migrations share. Released ones use it, so what it makes must never change."""

from typing import Any

import sqlalchemy as sa
from alembic import op


def create(table: str, key: list[str], *extras: Any, **required: Any) -> None:
    """A table with an `owner` column loses its rows with that user."""
    columns = [sa.Column(name, kind, nullable=False) for name, kind in required.items()]
    if "owner" in required:
        extras += (sa.ForeignKeyConstraint(["owner"], ["users.id"], ondelete="CASCADE"),)
    op.create_table(table, *columns, *extras, sa.PrimaryKeyConstraint(*key))
