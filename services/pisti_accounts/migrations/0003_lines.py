"""Which sessions have a line open, and when a session closed its last."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column(
        "sessions", sa.Column("left_ms", sa.BigInteger, nullable=False, server_default="0")
    )
    op.create_index("ix_sessions_seen_ms", "sessions", ["seen_ms"])
    session = sa.ForeignKey("sessions.session_id", ondelete="CASCADE")
    op.create_table(
        "lines",
        sa.Column("session_id", sa.Text, session, primary_key=True),
        sa.Column("gateway", sa.Text, primary_key=True),
    )
