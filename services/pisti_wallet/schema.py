"""The wallet's tables. The first three are append-only, and the rest follows from them."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
    text,
)

metadata = MetaData()

entries = Table(
    "entries",
    metadata,
    Column("key", Text, primary_key=True),
    Column("account", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("amount", BigInteger, nullable=False),
    Column("held", BigInteger, nullable=False),
    Column("commission", BigInteger, nullable=False),
    Column("reference", Text, nullable=False),
    Column("note", Text, nullable=False),
    Column("at_ms", BigInteger, nullable=False),
    Column("line", BigInteger),
    Column("balance", BigInteger),
    Index("entries_by_line", "account", "line", unique=True),
)

# The one answer to each request for stakes.
holds = Table(
    "holds",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("spec", LargeBinary, nullable=False),
    # Commission by account. Null if the stakes were refused.
    Column("rates", JSON(none_as_null=True)),
    # A hash of the two columns above. Null in the rows of the first release.
    Column("seal", Text),
)

# The postings that have reached the feed, or have nothing to tell it.
published_postings = Table(
    "published_postings",
    metadata,
    Column("key", Text, primary_key=True),
    # A hash of the posting's entries as they were then.
    Column("seal", Text, nullable=False),
)

_IS_BEHIND = text("published_lines < lines")

# Players only. A house account has no row, since every settlement would wait for it.
purses = Table(
    "purses",
    metadata,
    Column("account_id", Text, primary_key=True),
    Column("balance", BigInteger, nullable=False),
    Column("held", BigInteger, nullable=False),
    Column("lines", BigInteger, nullable=False),
    Column("is_closed", Boolean, nullable=False),
    # Every line up to this one is published. The first release adds lines, and publishes none.
    Column("published_lines", BigInteger, nullable=False, server_default="0"),
    CheckConstraint("balance >= 0 AND held >= 0", name="never_overdrawn"),
    Index("purses_behind", "account_id", sqlite_where=_IS_BEHIND, postgresql_where=_IS_BEHIND),
)

open_holds = Table(
    "open_holds",
    metadata,
    Column("table_id", Text, primary_key=True),
    # The table's time to open, and later the time of its last HoldOverdue.
    Column("checked_ms", BigInteger, nullable=False, index=True),
    Column("has_opened", Boolean, nullable=False, server_default=false()),
    # How many times `hold_check_seconds` pass before the next HoldOverdue.
    Column("patience", Integer, nullable=False, server_default="1"),
)

# Only the sum means anything. It is split as the tables' events are, so consumers share no row.
bot_gains = Table(
    "bot_gains",
    metadata,
    Column("shard", Integer, primary_key=True, autoincrement=False),
    Column("chips", BigInteger, nullable=False),
)
