"""The table service's tables."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    SmallInteger,
    Table,
    Text,
    text,
)

metadata = MetaData()

# The truth about every match that is not sealed yet. Append-only, until a whole log is sealed.
match_log = Table(
    "match_log",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("at_ms", BigInteger, nullable=False),
    Column("name", Text, nullable=False),
    Column("version", SmallInteger, nullable=False),
    Column("body", LargeBinary, nullable=False),
    sqlite_with_rowid=False,
)

# Entries on their way to `match_log`, in the order of their commits; see `log/tail.py`.
log_tail = Table(
    "log_tail",
    metadata,
    Column(
        "id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True, autoincrement=False
    ),
    Column("shard", Integer, nullable=False),
    Column("table_id", Text, nullable=False),
    Column("position", Integer, nullable=False),
    Column("at_ms", BigInteger, nullable=False),
    Column("name", Text, nullable=False),
    Column("version", SmallInteger, nullable=False),
    Column("body", LargeBinary, nullable=False),
)

# Up to which row of the tail each shard's entries are in `match_log`.
log_tail_marks = Table(
    "log_tail_marks",
    metadata,
    Column("shard", Integer, primary_key=True, autoincrement=False),
    Column("id", BigInteger, nullable=False),
)

# The truth about every other match; see `log/sealed.py`. Append-only.
sealed_logs = Table(
    "sealed_logs",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("shard", Integer, nullable=False),
    Column("sealed_at_ms", BigInteger, nullable=False),
    # Where the outbox has the MatchSealed that holds the log. Or else the log itself, or a
    # pointer to it in the archive.
    Column("seal_position", BigInteger),
    Column("packed", LargeBinary),
    Index(
        "sealed_logs_not_archived",
        "shard",
        "sealed_at_ms",
        "table_id",
        postgresql_where=text("length(packed) > 12"),
        sqlite_where=text("length(packed) > 12"),
    ),
)

_LIVE = text("ended_at_ms IS NULL")

# A projection of the log: each match's score, and which matches a new owner must take up.
matches = Table(
    "matches",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("shard", Integer, nullable=False),
    Column("hands", Integer, nullable=False),
    Column("total_0", Integer, nullable=False),
    Column("total_1", Integer, nullable=False),
    Column("winner", Integer),
    Column("ended_at_ms", BigInteger),
    Index("matches_live", "shard", sqlite_where=_LIVE, postgresql_where=_LIVE),
)

# Practices that were put out of memory. A row can outlast the sleep, since the player who wakes a
# practice needs nobody to load it. Without its row a practice is loaded, and falls asleep again.
sleepers = Table(
    "sleepers",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("shard", Integer, nullable=False),
    # When it expires, unless it is played on.
    Column("until_ms", BigInteger, nullable=False),
    Index("sleepers_by_expiry", "until_ms"),
)

# The matches whose MatchSealed is published.
seals = Table(
    "seals", metadata, Column("table_id", Text, primary_key=True), sqlite_with_rowid=False
)

# How far each shard of the outbox has been searched for matches that ended without a seal.
seals_checked = Table(
    "seals_checked",
    metadata,
    Column("shard", Integer, primary_key=True, autoincrement=False),
    Column("position", BigInteger, nullable=False),
)

# A projection of MatchVoided.
voids = Table(
    "voids", metadata, Column("table_id", Text, primary_key=True), sqlite_with_rowid=False
)

# What waits for a table's owner. A row goes once it is carried out.
orders = Table(
    "orders",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("account_id", Text, primary_key=True),
    Column("shard", Integer, nullable=False),
    Column("spec", LargeBinary, nullable=False),
    Column("trace", Text, nullable=False),
    Column("ordered_at_ms", BigInteger, nullable=False),
    # 0 until it has failed.
    Column("due_at_ms", BigInteger, nullable=False),
    Column("failures", Integer, nullable=False),
    Column("error", Text, nullable=False),
)

# A lease holds while its owner's row in `replicas` has not expired. The epoch fences old owners.
leases = Table(
    "table_leases",
    metadata,
    Column("lease", Integer, primary_key=True, autoincrement=False),
    Column("shard", Integer, nullable=False),
    Column("owner", Text),
    Column("epoch", BigInteger, nullable=False),
)

# The leases as a replica of an earlier release knows them. A shard has an owner here if all its
# leases have that one. When such a replica changes a row, a trigger changes the shard's leases.
shard_leases = Table(
    "leases",
    metadata,
    Column("shard", Integer, primary_key=True, autoincrement=False),
    Column("owner", Text),
    Column("epoch", BigInteger, nullable=False),
    # Equal to the epoch if the row was copied from the leases, which keeps the trigger out of it.
    Column("copied_epoch", BigInteger),
)

replicas = Table(
    "replicas",
    metadata,
    Column("address", Text, primary_key=True),
    Column("expires_at_ms", BigInteger, nullable=False),
    # A shard is divided only while this is true of all. An earlier release leaves it null.
    Column("splits_shards", Boolean),
)
