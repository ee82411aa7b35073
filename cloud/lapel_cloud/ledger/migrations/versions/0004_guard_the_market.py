"""Texts that wait for a device to check them, and why an offer was revoked."""

import sqlalchemy as sa
from alembic import op

from lapel_cloud.ledger.migrations.helpers import create

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    text = sa.String
    create("waiting_texts", ["owner", "subject"], owner=text, subject=text, sealed=sa.LargeBinary)
    op.add_column("offers", sa.Column("cause", text, nullable=False, server_default=""))
