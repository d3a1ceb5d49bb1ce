"""The list of the archive's pieces. An event may leave the outbox only if a piece holds it."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_IS_NOT_ARCHIVED = (
    "NOT EXISTS (SELECT 1 FROM archive_pieces "
    "WHERE kind = 'events' AND shard = OLD.shard AND last_position >= OLD.position)"
)
_REFUSAL = "'outbox is append-only'"


def upgrade() -> None:
    op.create_table(
        "archive_pieces",
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("shard", sa.Integer, primary_key=True),
        sa.Column("last_position", sa.BigInteger, primary_key=True),
        sa.Column("first_position", sa.BigInteger, nullable=False),
        sa.Column("service", sa.Text, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("size", sa.BigInteger, nullable=False),
        sa.Column("oldest_ms", sa.BigInteger, nullable=False),
        sa.Column("place", sa.Text, nullable=False),
        sa.Column("etag", sa.Text, nullable=False),
    )
    if op.get_bind().dialect.name != "postgresql":
        op.execute("DROP TRIGGER IF EXISTS outbox_no_delete")
        op.execute(
            f"CREATE TRIGGER outbox_no_delete BEFORE DELETE ON outbox WHEN {_IS_NOT_ARCHIVED} "
            f"BEGIN SELECT RAISE(ABORT, {_REFUSAL}); END"
        )
        return
    op.execute("DROP TRIGGER IF EXISTS outbox_append_only ON outbox")
    op.execute(
        "CREATE TRIGGER outbox_append_only BEFORE UPDATE OR TRUNCATE ON outbox "
        "EXECUTE FUNCTION outbox_refuse()"
    )
    op.execute(
        "CREATE FUNCTION outbox_refuse_unarchived() RETURNS trigger LANGUAGE plpgsql "
        "SET search_path FROM CURRENT "
        f"AS $$ BEGIN IF {_IS_NOT_ARCHIVED} THEN RAISE EXCEPTION {_REFUSAL}; END IF; "
        "RETURN OLD; END $$"
    )
    op.execute(
        "CREATE TRIGGER outbox_no_delete BEFORE DELETE ON outbox "
        "FOR EACH ROW EXECUTE FUNCTION outbox_refuse_unarchived()"
    )
