"""Invitations to sign up, what a player is shown of their sessions, and changes of name."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def _account() -> sa.ForeignKey:
    return sa.ForeignKey("accounts.account_id", ondelete="CASCADE")


def upgrade() -> None:
    for table in ("sessions", "ban_sessions"):
        op.add_column(table, sa.Column("device", sa.Text, nullable=False, server_default=""))
    op.create_table(
        "invites",
        sa.Column("invite_id", sa.Text, primary_key=True),
        sa.Column("digest", sa.Text, nullable=False, unique=True),
        sa.Column("code_end", sa.Text, nullable=False),
        sa.Column("note", sa.Text, nullable=False),
        sa.Column("made_by", sa.Text, nullable=False),
        sa.Column("uses", sa.Integer, nullable=False),
        sa.Column("used", sa.Integer, nullable=False),
        sa.Column("expires_at_ms", sa.BigInteger, nullable=False),
        sa.Column("revoked_at_ms", sa.BigInteger),
    )
    op.create_table(
        "invited",
        sa.Column("account_id", sa.Text, _account(), primary_key=True),
        sa.Column("invite_id", sa.Text, nullable=False, index=True),
    )
    op.create_table(
        "renames",
        sa.Column("account_id", sa.Text, _account(), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("skeleton", sa.Text, nullable=False, index=True),
        sa.Column("until_ms", sa.BigInteger, nullable=False),
        sa.Column("by_staff", sa.Boolean, nullable=False),
    )
