"""Whether a room's host allows onlookers."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("rooms", sa.Column("allows_onlookers", sa.Boolean))
