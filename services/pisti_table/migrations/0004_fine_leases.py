"""256 leases, 16 in each shard. Replicas of earlier releases go on leasing whole shards."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    # First, as it waits for the old replicas' takeovers and keeps out further ones.
    op.add_column("replicas", sa.Column("splits_shards", sa.Boolean))
    op.add_column("leases", sa.Column("copied_epoch", sa.BigInteger))
    op.create_table(
        "table_leases",
        sa.Column("lease", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("shard", sa.Integer, nullable=False),
        sa.Column("owner", sa.Text),
        sa.Column("epoch", sa.BigInteger, nullable=False),
    )
    for first in range(0, 256, 16):
        op.execute(
            f"INSERT INTO table_leases SELECT {first} + shard, shard, owner, epoch FROM leases"
        )
    if op.get_bind().dialect.name == "postgresql":
        op.execute(
            "CREATE FUNCTION hand_over_shard() RETURNS trigger LANGUAGE plpgsql "
            "SET search_path FROM CURRENT AS $$ BEGIN "
            "UPDATE table_leases SET owner = NEW.owner, epoch = epoch + 1 WHERE lease IN "
            "(SELECT lease FROM table_leases WHERE shard = NEW.shard ORDER BY lease FOR UPDATE); "
            "RETURN NULL; END $$"
        )
        op.execute(
            "CREATE TRIGGER shard_changes_hands AFTER UPDATE ON leases FOR EACH ROW "
            "WHEN (NEW.epoch IS DISTINCT FROM NEW.copied_epoch) EXECUTE FUNCTION hand_over_shard()"
        )
