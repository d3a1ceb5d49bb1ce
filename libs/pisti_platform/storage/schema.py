"""The tables that every service's database has, beside its own."""

from sqlalchemy import BigInteger, Boolean, Column, Integer, LargeBinary, MetaData, Table, Text

metadata = MetaData()

# Everything that the service has published. It is append-only and kept for good, here or in the
# archive, so that other services' projections can be rebuilt from it.
outbox = Table(
    "outbox",
    metadata,
    Column("shard", Integer, primary_key=True),
    Column("position", BigInteger, primary_key=True),
    Column("key", Text, nullable=False),
    Column("type", Text, nullable=False),
    Column("payload", LargeBinary, nullable=False),
    Column("at_ms", BigInteger, nullable=False),
    Column("trace", Text, nullable=False),
)

# The last position of each shard. Its row lock makes positions commit in order, without gaps.
outbox_heads = Table(
    "outbox_heads",
    metadata,
    Column("shard", Integer, primary_key=True, autoincrement=False),
    Column("position", BigInteger, nullable=False),
)

# How far each reader has come in each shard of each source.
cursors = Table(
    "cursors",
    metadata,
    Column("reader", Text, primary_key=True),
    Column("source", Text, primary_key=True),
    Column("shard", Integer, primary_key=True),
    Column("position", BigInteger, nullable=False),
)

dead_letters = Table(
    "dead_letters",
    metadata,
    Column("reader", Text, primary_key=True),
    # source/shard/position, or a hash of a record that is no envelope.
    Column("id", Text, primary_key=True),
    Column("record", LargeBinary, nullable=False),
    Column("error", Text, nullable=False),
    Column("at_ms", BigInteger, nullable=False),
    Column("resend", Boolean, nullable=False),
)

# A row for each time that the service started; see `runs.py`. Run 0, if it is there, stands for
# the use that the database had before runs were recorded.
runs = Table(
    "runs",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    # The id of the database's first run.
    Column("origin", Text, nullable=False),
    Column("id", Text, nullable=False),
    Column("commits", BigInteger, nullable=False),
    # JSON: the marks that the other databases are known to have reached.
    Column("seen", Text, nullable=False),
    Column("key_digest", Text, nullable=False),
)

# The objects in the archive that hold this database's old rows; see `archive/pieces.py`.
archive_pieces = Table(
    "archive_pieces",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("shard", Integer, primary_key=True),
    Column("last_position", BigInteger, primary_key=True),
    Column("first_position", BigInteger, nullable=False),
    Column("service", Text, nullable=False),
    Column("digest", Text, nullable=False),
    Column("size", BigInteger, nullable=False),
    Column("oldest_ms", BigInteger, nullable=False),
    Column("place", Text, nullable=False),
    Column("etag", Text, nullable=False),
)

# The servers that this database lies on; see `spread.py`. It is empty unless there are several.
parts = Table(
    "parts",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("id", Text, nullable=False),
    Column("is_here", Boolean, nullable=False),
    # Its own count, or the last one that was noted of another part.
    Column("beats", BigInteger, nullable=False),
)

# In the main database, the part that holds each shard. A shard with no row is in part 0.
shard_places = Table(
    "shard_places",
    metadata,
    Column("shard", Integer, primary_key=True, autoincrement=False),
    Column("part", Integer, nullable=False),
    # While the shard moves, the other part that may hold its rows.
    Column("copy_in", Integer),
)
