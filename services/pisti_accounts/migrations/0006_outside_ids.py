"""Accounts at the operator's identity provider."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column(
        "accounts", sa.Column("passwordless", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.create_table(
        "outside_ids",
        sa.Column("issuer", sa.Text, primary_key=True),
        sa.Column("subject", sa.Text, primary_key=True),
        sa.Column(
            "account_id",
            sa.Text,
            sa.ForeignKey("accounts.account_id", ondelete="CASCADE"),
            nullable=False,
        ),
        sa.Column("linked_at_ms", sa.BigInteger, nullable=False),
    )
    op.create_index("outside_ids_by_account", "outside_ids", ["account_id", "issuer"], unique=True)
    op.create_table(
        "barred_outside_ids",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("deleted_at_ms", sa.BigInteger, nullable=False),
        sa.Column("ban_ends_ms", sa.BigInteger),
        sa.Column("break_ends_ms", sa.BigInteger, nullable=False),
    )
