"""Marks the sanctions and reports that have been published."""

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
