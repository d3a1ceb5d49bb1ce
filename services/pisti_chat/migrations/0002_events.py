"""What chat hears of tables and accounts, and marks on what it has published."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for table in ("offences", "reviews"):
        op.add_column(table, sa.Column("published", sa.Boolean))
        unpublished = sa.text("published IS NULL")
        op.create_index(
            f"{table}_unpublished",
            table,
            ["id"],
            sqlite_where=unpublished,
            postgresql_where=unpublished,
        )
    op.create_table(
        "seatings",
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column("account_ids", sa.Text, nullable=False),
        sa.Column("may_hide_bots", sa.Boolean, nullable=False),
        sa.Column("left_seats", sa.Text, nullable=False),
        sa.Column("hand_number", sa.Integer, nullable=False),
        sa.Column("pause_from_ms", sa.BigInteger, nullable=False),
        sa.Column("pause_until_ms", sa.BigInteger, nullable=False),
        sa.Column("ended_at_ms", sa.BigInteger, index=True),
    )
    op.create_table(
        "seatings_horizon",
        sa.Column("before_ms", sa.BigInteger, primary_key=True, autoincrement=False),
    )
    op.create_table(
        "bot_names",
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column("names", sa.Text, nullable=False),
        sa.Column("at_ms", sa.BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "barred_accounts",
        sa.Column("account_id", sa.Text, primary_key=True),
        sa.Column("until_ms", sa.BigInteger),
        sa.Column("deleted", sa.Boolean, nullable=False),
    )
    op.add_column("voice_links", sa.Column("session_until_ms", sa.BigInteger))
    op.add_column("voice_links", sa.Column("vip_until_ms", sa.BigInteger))
