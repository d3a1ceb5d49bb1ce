"""Who is online, the rooms that are open to all, and whom their hosts have turned away."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("rooms", sa.Column("listing_id", sa.Text))
    op.create_index("ix_rooms_listing_id", "rooms", ["listing_id"])
    op.create_table(
        "turned_away",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("account_id", sa.Text, primary_key=True),
    )
    op.create_table(
        "attendance",
        sa.Column("account_id", sa.Text, primary_key=True),
        sa.Column("gateway", sa.Text, primary_key=True),
        sa.Column("table_id", sa.Text, nullable=False),
        sa.Column("said_ms", sa.BigInteger, nullable=False),
    )
