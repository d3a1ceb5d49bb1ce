"""The operator's figures."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "figures",
        sa.Column("day", sa.Text, primary_key=True),
        sa.Column("measure", sa.Text, primary_key=True),
        sa.Column("part", sa.Text, primary_key=True),
        sa.Column("value", sa.BigInteger, nullable=False),
    )
    for name in ("figure_visits", "figure_plays"):
        op.create_table(
            name,
            sa.Column("account_id", sa.Text, primary_key=True),
            sa.Column("day", sa.Text, primary_key=True),
        )
    op.create_table(
        "figure_waits",
        sa.Column("account_id", sa.Text, primary_key=True),
        sa.Column("since_ms", sa.BigInteger, nullable=False),
    )
