"""Tournaments for invited players, their hosts, and the tables that only entrants sat at."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "doors",
        sa.Column("tournament_id", sa.Text, primary_key=True),
        sa.Column("host_id", sa.Text, index=True),
        sa.Column("created_ms", sa.BigInteger, nullable=False),
        sa.Column("link_code", sa.Text),
    )
    op.create_table(
        "invitations",
        sa.Column("tournament_id", sa.Text, primary_key=True),
        sa.Column("account_id", sa.Text, primary_key=True, index=True),
        sa.Column("invitation_id", sa.Text, nullable=False),
        sa.Column("at_ms", sa.BigInteger, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("hidden", sa.Boolean, nullable=False),
        sa.Column("by_link", sa.Boolean, nullable=False),
        sa.Column("notices", sa.Integer, nullable=False),
    )
    op.create_table(
        "entrants_tables",
        sa.Column("tournament_id", sa.Text, primary_key=True),
        sa.Column("table_id", sa.Text, primary_key=True),
    )
