"""When each seal's match ended, by which old seals are found for the archive."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("seals", sa.Column("ended_at_ms", sa.BigInteger))
    is_here = sa.text("length(packed) > 12")
    op.create_index(
        "seals_not_archived",
        "seals",
        ["ended_at_ms", "table_id"],
        postgresql_where=is_here,
        sqlite_where=is_here,
    )
