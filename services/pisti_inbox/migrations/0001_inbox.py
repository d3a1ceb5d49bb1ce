"""Notices, and what the inbox remembers of tables and accounts."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "inboxes",
        sa.Column("account_id", sa.Text, primary_key=True),
        sa.Column("seq", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "notices",
        sa.Column("notice_id", sa.Text, primary_key=True),
        sa.Column("account_id", sa.Text, nullable=False),
        sa.Column("seq", sa.BigInteger, nullable=False),
        sa.Column("is_minor", sa.Boolean, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("at_ms", sa.BigInteger, nullable=False, index=True),
        sa.Column("read", sa.Boolean, nullable=False),
        sa.Column("other_id", sa.Text, index=True),
        sa.Column("reason", sa.Text),
        sa.Column("table_id", sa.Text),
        sa.Column("tournament_id", sa.Text),
        sa.Column("room_code", sa.Text),
        sa.Column("amount", sa.BigInteger),
        sa.Column("until_ms", sa.BigInteger),
        sa.Column("starts_at_ms", sa.BigInteger),
        sa.Column("mode", sa.Text),
        sa.Column("place", sa.Integer),
        sa.Column("tier", sa.Text),
        sa.Column("offence", sa.Text),
    )
    op.create_index("notices_in_order", "notices", ["account_id", "seq"], unique=True)
    op.create_table(
        "table_marks",
        sa.Column("mark", sa.Text, primary_key=True),
        sa.Column("at_ms", sa.BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "blocks",
        sa.Column("account_id", sa.Text, primary_key=True),
        sa.Column("blocked_id", sa.Text, primary_key=True, index=True),
    )
    op.create_table("deleted_accounts", sa.Column("account_id", sa.Text, primary_key=True))
    op.create_table(
        "first_start", sa.Column("at_ms", sa.BigInteger, primary_key=True, autoincrement=False)
    )
