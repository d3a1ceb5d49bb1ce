"""Bans, entrants who drop out, and asking for a bracket's tables by event."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "bans",
        sa.Column("account_id", sa.Text, primary_key=True),
        sa.Column("until_ms", sa.BigInteger),
    )
    for table, name in (("players", "banned"), ("entrants", "had_played")):
        op.add_column(table, sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
    is_banned = sa.text("banned")
    op.create_index(
        "players_banned", "players", ["sp"], sqlite_where=is_banned, postgresql_where=is_banned
    )
    op.add_column("tournaments", sa.Column("decided_ms", sa.BigInteger))
    op.add_column("bracket_matches", sa.Column("asked_at_ms", sa.BigInteger))
    for name in ("bot_seats", "unanswered"):
        op.add_column(
            "bracket_matches", sa.Column(name, sa.Integer, nullable=False, server_default="0")
        )
