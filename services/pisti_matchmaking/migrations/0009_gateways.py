"""A gateway vouches for its whole list in one row, rather than by sending the list again."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_index("ix_attendance_gateway", "attendance", ["gateway"])
    op.create_table(
        "gateways",
        sa.Column("gateway", sa.Text, primary_key=True),
        sa.Column("vouched_ms", sa.BigInteger, nullable=False),
    )
