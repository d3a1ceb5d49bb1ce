"""The inbox service's tables."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, MetaData, Table, Text

metadata = MetaData()

# A row for each account that has had a notice.
inboxes = Table(
    "inboxes",
    metadata,
    Column("account_id", Text, primary_key=True),
    # The highest that the account has had.
    Column("seq", BigInteger, nullable=False),
)

notices = Table(
    "notices",
    metadata,
    Column("notice_id", Text, primary_key=True),
    Column("account_id", Text, nullable=False),
    Column("seq", BigInteger, nullable=False),
    Column("is_minor", Boolean, nullable=False),
    # From here on, the fields of a `Notice` in their order.
    Column("kind", Text, nullable=False),
    Column("at_ms", BigInteger, nullable=False, index=True),
    Column("read", Boolean, nullable=False),
    Column("other_id", Text, index=True),
    Column("reason", Text),
    Column("table_id", Text),
    Column("tournament_id", Text),
    Column("room_code", Text),
    Column("amount", BigInteger),
    Column("until_ms", BigInteger),
    Column("starts_at_ms", BigInteger),
    Column("mode", Text),
    Column("place", Integer),
    Column("tier", Text),
    Index("notices_in_order", "account_id", "seq", unique=True),
)

# What has happened at tables, for events that come later. A mark names no account.
table_marks = Table(
    "table_marks",
    metadata,
    Column("mark", Text, primary_key=True),
    Column("at_ms", BigInteger, nullable=False, index=True),
)

blocks = Table(
    "blocks",
    metadata,
    Column("account_id", Text, primary_key=True),
    Column("blocked_id", Text, primary_key=True, index=True),
)

# So that an event which comes late stores nothing for them.
deleted_accounts = Table(
    "deleted_accounts",
    metadata,
    Column("account_id", Text, primary_key=True),
)

# One row: when the service first started.
first_start = Table(
    "first_start",
    metadata,
    Column("at_ms", BigInteger, primary_key=True, autoincrement=False),
)
