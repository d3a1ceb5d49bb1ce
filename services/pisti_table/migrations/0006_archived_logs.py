"""A sealed log's value may change places with a pointer to the archive, and nothing else may."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_KEPT = ("table_id", "shard", "sealed_at_ms", "seal_position")


def _is_edit(differs: str, mark: str) -> str:
    is_pointer = (
        f"coalesce(length({{0}}.packed) = 12 AND substr({{0}}.packed, 1, 2) = {mark}, false)"
    )
    changes = " OR ".join(f"OLD.{column} {differs} NEW.{column}" for column in _KEPT)
    return (
        f"({changes} OR OLD.packed IS NULL OR NEW.packed IS NULL "
        f"OR ({is_pointer.format('OLD')}) = ({is_pointer.format('NEW')}))"
    )


def upgrade() -> None:
    is_here = sa.text("length(packed) > 12")
    op.create_index(
        "sealed_logs_not_archived",
        "sealed_logs",
        ["shard", "sealed_at_ms", "table_id"],
        postgresql_where=is_here,
        sqlite_where=is_here,
    )
    if op.get_bind().dialect.name != "postgresql":
        is_edit = _is_edit("IS NOT", "x'00ff'")
        op.execute("DROP TRIGGER IF EXISTS sealed_logs_no_update")
        op.execute(
            f"CREATE TRIGGER sealed_logs_no_update BEFORE UPDATE ON sealed_logs WHEN {is_edit} "
            "BEGIN SELECT RAISE(ABORT, 'sealed_logs is append-only'); END"
        )
        return
    is_edit = _is_edit("IS DISTINCT FROM", "decode('00ff', 'hex')")
    op.execute("DROP TRIGGER IF EXISTS sealed_logs_append_only ON sealed_logs")
    op.execute(
        "CREATE TRIGGER sealed_logs_append_only BEFORE DELETE OR TRUNCATE ON sealed_logs "
        "EXECUTE FUNCTION sealed_logs_refuse()"
    )
    op.execute(
        "CREATE TRIGGER sealed_logs_no_update BEFORE UPDATE ON sealed_logs "
        f"FOR EACH ROW WHEN {is_edit} EXECUTE FUNCTION sealed_logs_refuse()"
    )
