"""Adds the avatar, and the switches that hide a profile and refuse onlookers."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("accounts", sa.Column("avatar", sa.Text))
    for switch in ("profile_hidden", "refuses_onlookers"):
        column = sa.Column(switch, sa.Boolean, nullable=False, server_default=sa.false())
        op.add_column("accounts", column)
