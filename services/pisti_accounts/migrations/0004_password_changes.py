"""What tells the repeat of a password change from a wrong password."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("accounts", sa.Column("password_change_hash", sa.Text))
