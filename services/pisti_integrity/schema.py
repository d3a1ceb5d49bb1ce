"""The integrity service's tables."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData()

_SERIAL = BigInteger().with_variant(Integer, "sqlite")

# A member is disabled and never removed, so that a name in the trail always means one person.
staff = Table(
    "staff",
    metadata,
    Column("username", Text, primary_key=True),
    Column("role", Text, nullable=False),
    Column("password_hash", Text, nullable=False),
    Column("disabled", Boolean, nullable=False),
    Column("created_at_ms", BigInteger, nullable=False),
)

sessions = Table(
    "sessions",
    metadata,
    Column("token_hash", Text, primary_key=True),
    Column("username", Text, nullable=False, index=True),
    Column("expires_at_ms", BigInteger, nullable=False),
)

# Append-only, and numbered without gaps.
trail = Table(
    "trail",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("at_ms", BigInteger, nullable=False),
    Column("staff", Text, nullable=False),
    Column("action", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("detail", Text, nullable=False),
    Column("refusal", Text),
    # Null in a line that the first release wrote.
    Column("published_at_once", Boolean),
    Index("trail_by_staff", "staff", "id"),
    Index("trail_by_subject", "subject", "id"),
)

# One row: the key that staff ids are made with, and the line up to which all are in the feed.
trail_feed = Table(
    "trail_feed",
    metadata,
    Column("id_key", Text, primary_key=True),
    Column("published_up_to", BigInteger, nullable=False),
)

# What the table service published of each match: a second witness to its log's hash.
matches = Table(
    "matches",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("spec", LargeBinary, nullable=False),
    Column("outcome", LargeBinary),
)

# Each MatchSealed, compressed.
seals = Table(
    "seals",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("packed", LargeBinary, nullable=False),
)

seats = Table(
    "seats",
    metadata,
    Column("account_id", Text, primary_key=True),
    Column("table_id", Text, primary_key=True, index=True),
)

disputes = Table(
    "disputes",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("table_id", Text, nullable=False),
    Column("account_id", Text, nullable=False, index=True),
    Column("text", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("opened_at_ms", BigInteger, nullable=False),
    Column("answer", Text),
    Column("answered_by", Text),
    Column("answered_at_ms", BigInteger),
    UniqueConstraint("table_id", "account_id"),
    Index("disputes_by_status", "status", "id"),
    sqlite_autoincrement=True,
)

# A refund is written here as it is ordered, and marked once the wallet has paid.
refunds = Table(
    "refunds",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("account_id", Text, primary_key=True),
    Column("amount", BigInteger, nullable=False),
    Column("staff", Text, nullable=False),
    Column("at_ms", BigInteger, nullable=False),
    Column("paid", Boolean, nullable=False, index=True),
    # Null if the first release promised it, until RefundOrdered is published for it.
    Column("ordered", Boolean),
)

# Append-only.
voids = Table(
    "voids",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("reason", Text, nullable=False),
    Column("staff", Text, nullable=False),
    Column("at_ms", BigInteger, nullable=False),
)

flags = Table(
    "flags",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("kind", Text, nullable=False),
    # Sorted, and joined by commas.
    Column("accounts", Text, nullable=False),
    Column("evidence", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("raised_at_ms", BigInteger, nullable=False),
    Column("updated_at_ms", BigInteger, nullable=False),
    Column("decided_by", Text),
    Column("note", Text),
    Index("flags_by_suspects", "kind", "accounts"),
    Index("flags_by_status", "status", "id"),
    sqlite_autoincrement=True,
)

flagged_accounts = Table(
    "flagged_accounts",
    metadata,
    Column("account_id", Text, primary_key=True),
    Column("flag_id", BigInteger, primary_key=True, autoincrement=False),
)

# The rest is what collusion is found from: each person at a public match, and each two of them.
sittings = Table(
    "sittings",
    metadata,
    Column("account_id", Text, primary_key=True),
    Column("table_id", Text, primary_key=True, index=True),
    Column("ended_at_ms", BigInteger, nullable=False),
    Column("players", Integer, nullable=False),
    Column("seat", Integer, nullable=False),
    Column("won", Boolean, nullable=False),
    Column("stake", BigInteger, nullable=False),
    # JSON, written once, when a pair that is being judged first needs it.
    Column("reading", Text),
    Index("sittings_by_time", "account_id", "ended_at_ms"),
)

meetings = Table(
    "meetings",
    metadata,
    Column("first_id", Text, primary_key=True),
    Column("second_id", Text, primary_key=True),
    Column("terms", Text, nullable=False),
    Column("table_id", Text, primary_key=True, index=True),
    Column("ended_at_ms", BigInteger, nullable=False),
    Index("meetings_by_time", "first_id", "second_id", "terms", "ended_at_ms"),
)

pairs_due = Table(
    "pairs_due",
    metadata,
    Column("first_id", Text, primary_key=True),
    Column("second_id", Text, primary_key=True),
    Column("terms", Text, primary_key=True),
    Column("due_at_ms", BigInteger, nullable=False, index=True),
)
