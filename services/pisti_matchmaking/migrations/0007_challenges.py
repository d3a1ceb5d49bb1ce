"""Challenges, and tickets that accept any rule set."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("claims", sa.Column("any_rules", sa.Boolean))
    op.create_table(
        "challenges",
        sa.Column("challenge_id", sa.Text, primary_key=True),
        sa.Column("sender_id", sa.Text, nullable=False, index=True),
        sa.Column("session_id", sa.Text),
        sa.Column("recipient_id", sa.Text, nullable=False, index=True),
        sa.Column("bot_name", sa.Text, nullable=False),
        sa.Column("met_at_table_id", sa.Text),
        sa.Column("rules", sa.Text, nullable=False),
        sa.Column("target", sa.Integer, nullable=False),
        sa.Column("at_ms", sa.BigInteger, nullable=False),
        sa.Column("until_ms", sa.BigInteger, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("is_delivered", sa.Boolean, nullable=False),
        sa.Column("table_id", sa.Text),
    )
    op.create_index("challenges_by_status", "challenges", ["status", "until_ms"])
