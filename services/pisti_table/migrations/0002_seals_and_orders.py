"""Which matches are sealed, the orders that wait for a table's owner, and support's voids."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "seals", sa.Column("table_id", sa.Text, primary_key=True), sqlite_with_rowid=False
    )
