"""What accounts keeps of other services' events, and of which of its own it has published."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("accounts", _flag("announced"))
    op.add_column("accounts", _flag("marked"))
    op.create_index("ix_accounts_announced", "accounts", ["announced"])
    op.add_column("ban_orders", sa.Column("due_ms", sa.BigInteger, server_default="0"))
    op.create_index("ix_ban_orders_due_ms", "ban_orders", ["due_ms"])
    op.add_column("friend_requests", _flag("ended"))
    op.create_table(
        "ban_sessions",
        sa.Column("session_id", sa.Text, primary_key=True),
        sa.Column("account_id", sa.Text, _account(), nullable=False, index=True),
        sa.Column("expires_at_ms", sa.BigInteger, nullable=False),
        sa.Column("resumes", sa.Boolean, nullable=False),
    )
    op.create_table(
        "active_days",
        sa.Column("account_id", sa.Text, _account(), primary_key=True),
        sa.Column("day", sa.Text, primary_key=True),
    )
    op.create_table(
        "blocks",
        sa.Column("account_id", sa.Text, _account(), primary_key=True),
        sa.Column("other_id", sa.Text, _account(), primary_key=True, index=True),
        sa.Column("enforced", sa.Boolean, nullable=False, index=True),
    )
    op.create_table("ended_stakes", sa.Column("table_id", sa.Text, primary_key=True))
    op.create_table("voided_matches", sa.Column("table_id", sa.Text, primary_key=True))
    op.create_table(
        "former_names",
        sa.Column("account_digest", sa.Text, primary_key=True),
        sa.Column("name_digest", sa.Text, nullable=False, index=True),
        sa.Column("deleted_at_ms", sa.BigInteger, nullable=False),
        sa.Column("held", sa.Boolean, nullable=False),
    )


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def _account() -> sa.ForeignKey:
    return sa.ForeignKey("accounts.account_id", ondelete="CASCADE")
