"""The second factor of staff, and whom a line of the trail concerns."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("staff", sa.Column("second_factor_required", sa.Boolean))
    op.create_table(
        "second_factors",
        sa.Column("username", sa.Text, primary_key=True),
        sa.Column("secret", sa.LargeBinary, nullable=False),
        sa.Column("confirmed", sa.Boolean, nullable=False),
        sa.Column("last_step", sa.BigInteger, nullable=False),
        sa.Column("wrong_codes", sa.Integer, nullable=False),
        sa.Column("next_try_at_ms", sa.BigInteger, nullable=False),
    )
    policy = op.create_table(
        "staff_policy", sa.Column("second_factor_for_all", sa.Boolean, primary_key=True)
    )
    op.bulk_insert(policy, [{"second_factor_for_all": False}])
    op.create_table(
        "trail_subjects",
        sa.Column("account_id", sa.Text, primary_key=True),
        sa.Column("action", sa.Text, primary_key=True),
        sa.Column("subject", sa.Text, primary_key=True),
    )
