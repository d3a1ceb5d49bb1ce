"""Who is away from a room, invitations as their senders see them, and rematches on offer."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("claims", sa.Column("is_away", sa.Boolean))
    op.add_column("formations", sa.Column("was_declined", sa.Boolean))
    op.add_column("formations", sa.Column("rematch_of", sa.Text))
    op.add_column("formations", sa.Column("room_code", sa.Text))
    op.create_index("ix_invitations_code", "invitations", ["code"])
    op.create_table(
        "offers",
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column("account_id", sa.Text, primary_key=True, index=True),
        sa.Column("closed_at_ms", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "sent_invitations",
        sa.Column("sender_id", sa.Text, primary_key=True),
        sa.Column("account_id", sa.Text, primary_key=True, index=True),
        sa.Column("friend_id", sa.Text, nullable=False),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("in_a_row", sa.Integer, nullable=False),
        sa.Column("at_ms", sa.BigInteger, nullable=False),
    )
