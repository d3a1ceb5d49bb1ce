"""What has reached the feed, and what the wallet has heard of each held table.

No new column needs a value, so that a replica of the first release can go on writing.
"""

import sqlalchemy as sa
from alembic import op

from pisti_platform.storage.append_only import make_append_only

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "published_postings",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("seal", sa.Text, nullable=False),
    )
    make_append_only("published_postings")
    op.add_column("holds", sa.Column("seal", sa.Text))
    op.add_column(
        "purses", sa.Column("published_lines", sa.BigInteger, nullable=False, server_default="0")
    )
    is_behind = sa.text("published_lines < lines")
    op.create_index(
        "purses_behind",
        "purses",
        ["account_id"],
        sqlite_where=is_behind,
        postgresql_where=is_behind,
    )
    op.add_column(
        "open_holds", sa.Column("has_opened", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column(
        "open_holds", sa.Column("patience", sa.Integer, nullable=False, server_default="1")
    )
