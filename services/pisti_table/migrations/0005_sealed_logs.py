"""Sealed logs, and the tail to which SQLite appends. Stored logs are sealed in the background."""

import sqlalchemy as sa
from alembic import op

from pisti_platform.storage.append_only import make_append_only

revision = "0005"
down_revision = "0004"

_POSTGRES = (
    "DROP TRIGGER match_log_append_only ON match_log",
    "CREATE TRIGGER match_log_append_only BEFORE UPDATE OR TRUNCATE ON match_log "
    "EXECUTE FUNCTION match_log_refuse()",
    """CREATE FUNCTION match_log_guard() RETURNS trigger LANGUAGE plpgsql
    SET search_path FROM CURRENT AS $$ BEGIN
      IF EXISTS (
        SELECT FROM (SELECT DISTINCT table_id FROM changed) AS one
        WHERE (TG_OP = 'INSERT') = coalesce(
          (SELECT true FROM sealed_logs WHERE sealed_logs.table_id = one.table_id), false)
      ) THEN RAISE EXCEPTION 'match_log is append-only, and a sealed log is closed'; END IF;
      RETURN NULL;
    END $$""",
    "CREATE TRIGGER match_log_no_delete AFTER DELETE ON match_log "
    "REFERENCING OLD TABLE AS changed EXECUTE FUNCTION match_log_guard()",
    "CREATE TRIGGER match_log_closed AFTER INSERT ON match_log "
    "REFERENCING NEW TABLE AS changed EXECUTE FUNCTION match_log_guard()",
)
_SQLITE = (
    "DROP TRIGGER IF EXISTS match_log_no_delete",
    "CREATE TRIGGER match_log_no_delete BEFORE DELETE ON match_log "
    "WHEN NOT EXISTS (SELECT 1 FROM sealed_logs WHERE table_id = OLD.table_id) "
    "BEGIN SELECT RAISE(ABORT, 'match_log is append-only'); END",
    "CREATE TRIGGER match_log_closed BEFORE INSERT ON match_log "
    "WHEN EXISTS (SELECT 1 FROM sealed_logs WHERE table_id = NEW.table_id) "
    "BEGIN SELECT RAISE(ABORT, 'match_log is append-only, and a sealed log is closed'); END",
    "CREATE TRIGGER log_tail_no_update BEFORE UPDATE ON log_tail "
    "BEGIN SELECT RAISE(ABORT, 'log_tail is append-only'); END",
    "CREATE TRIGGER log_tail_no_delete BEFORE DELETE ON log_tail "
    "WHEN NOT EXISTS (SELECT 1 FROM log_tail_marks WHERE shard = OLD.shard AND id >= OLD.id) "
    "BEGIN SELECT RAISE(ABORT, 'log_tail is append-only'); END",
)


def upgrade() -> None:
    op.create_table(
        "sealed_logs",
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column("shard", sa.Integer, nullable=False),
        sa.Column("sealed_at_ms", sa.BigInteger, nullable=False),
        sa.Column("seal_position", sa.BigInteger),
        sa.Column("packed", sa.LargeBinary),
    )
    make_append_only("sealed_logs")
    row_id = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    op.create_table(
        "log_tail",
        sa.Column("id", row_id, primary_key=True, autoincrement=False),
        sa.Column("shard", sa.Integer, nullable=False),
        sa.Column("table_id", sa.Text, nullable=False),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("at_ms", sa.BigInteger, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("version", sa.SmallInteger, nullable=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "log_tail_marks",
        sa.Column("shard", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("id", sa.BigInteger, nullable=False),
    )
    for statement in _POSTGRES if op.get_bind().dialect.name == "postgresql" else _SQLITE:
        op.execute(statement)
