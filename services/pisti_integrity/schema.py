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
    text,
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
    # Null is false.
    Column("second_factor_required", Boolean),
)

second_factors = Table(
    "second_factors",
    metadata,
    Column("username", Text, primary_key=True),
    Column("secret", LargeBinary, nullable=False),
    # False until the member's app has given a right code.
    Column("confirmed", Boolean, nullable=False),
    # The time step of the last right code. No code of that step or an earlier one is taken.
    Column("last_step", BigInteger, nullable=False),
    # Since that code.
    Column("wrong_codes", Integer, nullable=False),
    Column("next_try_at_ms", BigInteger, nullable=False),
)

# One row.
staff_policy = Table(
    "staff_policy", metadata, Column("second_factor_for_all", Boolean, primary_key=True)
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

# Whose a review or an erased dispute was, so that the trail's lines on it are found by player.
trail_subjects = Table(
    "trail_subjects",
    metadata,
    Column("account_id", Text, primary_key=True),
    Column("action", Text, primary_key=True),
    Column("subject", Text, primary_key=True),
)

# What the table service published of each match: a second witness to its log's hash.
matches = Table(
    "matches",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("spec", LargeBinary, nullable=False),
    Column("outcome", LargeBinary),
)

# Each MatchSealed, compressed, or a pointer to it in the archive.
seals = Table(
    "seals",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("packed", LargeBinary, nullable=False),
    # None in a row that an earlier release wrote, until the archive needs it.
    Column("ended_at_ms", BigInteger),
    Index(
        "seals_not_archived",
        "ended_at_ms",
        "table_id",
        postgresql_where=text("length(packed) > 12"),
        sqlite_where=text("length(packed) > 12"),
    ),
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

support_requests = Table(
    "support_requests",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("account_id", Text, nullable=False, index=True),
    Column("text", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("opened_at_ms", BigInteger, nullable=False),
    Column("answer", Text),
    Column("answered_by", Text),
    Column("answered_at_ms", BigInteger),
    Index("support_requests_by_status", "status", "id"),
    sqlite_autoincrement=True,
)

# Deleted accounts, of which no request may be kept.
support_erased = Table("support_erased", metadata, Column("account_id", Text, primary_key=True))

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

# One count of figures/rules/measures.py a row.
figures = Table(
    "figures",
    metadata,
    Column("day", Text, primary_key=True),
    Column("measure", Text, primary_key=True),
    Column("part", Text, primary_key=True),
    Column("value", BigInteger, nullable=False),
)

# The days on which each account was used. They are erased with the account.
figure_visits = Table(
    "figure_visits",
    metadata,
    Column("account_id", Text, primary_key=True),
    Column("day", Text, primary_key=True),
)

# The days on which each account finished a match. Like the matches, they outlive the account.
figure_plays = Table(
    "figure_plays",
    metadata,
    Column("account_id", Text, primary_key=True),
    Column("day", Text, primary_key=True),
)

# Who is in a queue now.
figure_waits = Table(
    "figure_waits",
    metadata,
    Column("account_id", Text, primary_key=True),
    Column("since_ms", BigInteger, nullable=False),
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
