"""The accounts that are known to be full ones."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table("members", sa.Column("account_id", sa.Text, primary_key=True))
