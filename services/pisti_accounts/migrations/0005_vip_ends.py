"""Which end of an account's VIP has been published."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column(
        "accounts", sa.Column("vip_ended_ms", sa.BigInteger, nullable=False, server_default="0")
    )
    is_untold = sa.text("vip_until_ms > vip_ended_ms")
    op.create_index(
        "accounts_by_vip_end",
        "accounts",
        ["vip_until_ms"],
        sqlite_where=is_untold,
        postgresql_where=is_untold,
    )
