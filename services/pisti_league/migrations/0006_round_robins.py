"""When a round robin's match is due, and whether its players are still to be called."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("bracket_matches", sa.Column("round_ms", sa.BigInteger))
    op.add_column(
        "bracket_matches",
        sa.Column("is_planned", sa.Boolean, nullable=False, server_default=sa.false()),
    )
