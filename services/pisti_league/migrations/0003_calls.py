"""The status that players have heard of, and whom a bracket's match waits for."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("tournaments", sa.Column("published_status", sa.Text))
    op.add_column(
        "bracket_matches", sa.Column("busy_seats", sa.Integer, nullable=False, server_default="0")
    )
