"""What is published of the trail and the refunds, and the sealed matches."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("trail", sa.Column("published_at_once", sa.Boolean))
    trail_feed = op.create_table(
        "trail_feed",
        sa.Column("id_key", sa.Text, primary_key=True),
        sa.Column("published_up_to", sa.BigInteger, nullable=False),
    )
    op.bulk_insert(trail_feed, [{"id_key": secrets.token_hex(32), "published_up_to": 0}])
    op.add_column("refunds", sa.Column("ordered", sa.Boolean))
    op.create_table(
        "seals",
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column("packed", sa.LargeBinary, nullable=False),
    )
