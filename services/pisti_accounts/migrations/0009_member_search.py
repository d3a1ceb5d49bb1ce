"""Lets staff list the full accounts without reading past every guest."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    is_full = sa.text("password_hash IS NOT NULL")
    op.create_index(
        "full_accounts", "accounts", ["account_id"], sqlite_where=is_full, postgresql_where=is_full
    )
