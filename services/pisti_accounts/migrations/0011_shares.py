"""Links to finished matches."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    account = sa.ForeignKey("accounts.account_id", ondelete="CASCADE")
    op.create_table(
        "shares",
        sa.Column("account_id", sa.Text, account, primary_key=True),
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column("share_id", sa.Text, nullable=False, unique=True),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("shared_at_ms", sa.BigInteger, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("may_name_others", sa.Boolean, nullable=False),
        sa.Column("spec", sa.LargeBinary, nullable=False),
        sa.Column("outcome", sa.LargeBinary, nullable=False),
    )
