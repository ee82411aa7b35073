"""Sign-ins, what devices report of themselves, and what went to the model."""

import sqlalchemy as sa

from lapel_cloud.ledger.migrations.helpers import create

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    text, blob, time = sa.String, sa.LargeBinary, sa.Double
    create(
        "sign_ins",
        ["secret_hash"],
        secret_hash=text,
        owner=text,
        is_link=sa.Boolean,
        device=text,
        expires=time,
    )
    create("reports", ["owner", "device"], owner=text, device=text, time=time, sealed=blob)
    create("disclosures", ["owner", "time", "id"], owner=text, time=time, id=text, sealed=blob)
