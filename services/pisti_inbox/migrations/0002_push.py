"""Web Push: the server's key, the devices' subscriptions, and what is sent to them."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "push_key",
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("pem", sa.Text, nullable=False),
    )
    op.create_table(
        "push_subscriptions",
        sa.Column("session_id", sa.Text, primary_key=True),
        sa.Column("account_id", sa.Text, nullable=False, index=True),
        sa.Column("endpoint", sa.Text, nullable=False, index=True),
        sa.Column("p256dh", sa.Text, nullable=False),
        sa.Column("auth", sa.Text, nullable=False),
        sa.Column("service", sa.Text, nullable=False),
        sa.Column("site", sa.Text, nullable=False),
        sa.Column("sorts", sa.Text, nullable=False),
        sa.Column("saved_at_ms", sa.BigInteger, nullable=False),
        sa.Column("expires_at_ms", sa.BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "pushes",
        sa.Column("session_id", sa.Text, primary_key=True),
        sa.Column("subject", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("path", sa.Text, nullable=False),
        sa.Column("tag", sa.Text, nullable=False),
        sa.Column("sender_id", sa.Text, index=True),
        sa.Column("at_ms", sa.BigInteger, nullable=False),
        sa.Column("stale_at_ms", sa.BigInteger, nullable=False, index=True),
        sa.Column("due_at_ms", sa.BigInteger, index=True),
        sa.Column("attempts", sa.Integer, nullable=False),
    )
    op.create_table(
        "push_bars",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("until_ms", sa.BigInteger, nullable=False),
    )
