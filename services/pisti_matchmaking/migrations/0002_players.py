"""Each account's standing, and the session that asked for each claim and rematch."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("claims", sa.Column("session_id", sa.Text))
    op.add_column("acceptances", sa.Column("session_id", sa.Text))
    op.add_column("acceptances", sa.Column("at_ms", sa.BigInteger))
    op.create_table(
        "accounts",
        sa.Column("account_id", sa.Text, primary_key=True),
        sa.Column("is_deleted", sa.Boolean, nullable=False),
        sa.Column("is_banned", sa.Boolean, nullable=False),
        sa.Column("banned_at_ms", sa.BigInteger, nullable=False),
        sa.Column("away_until_ms", sa.BigInteger, nullable=False),
        sa.Column("vip_until_ms", sa.BigInteger, nullable=False),
    )
