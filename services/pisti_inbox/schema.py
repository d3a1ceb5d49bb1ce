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
    Column("offence", Text),
    Column("text", Text),
    Index("notices_in_order", "account_id", "seq", unique=True),
)

announcements = Table(
    "announcements",
    metadata,
    Column("announcement_id", Text, primary_key=True),
    # In the order in which they were made.
    Column("number", BigInteger, nullable=False, unique=True),
    Column("key", Text, nullable=False, unique=True),
    Column("staff", Text, nullable=False),
    Column("text_tr", Text, nullable=False),
    Column("text_en", Text, nullable=False),
    Column("at_ms", BigInteger, nullable=False),
    Column("until_ms", BigInteger),
    Column("withdrawn_at_ms", BigInteger),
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

# One row: the key that tells push services who we are. Being here, it is the same for all replicas,
# and is in every backup.
push_key = Table(
    "push_key",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("pem", Text, nullable=False),
)

push_subscriptions = Table(
    "push_subscriptions",
    metadata,
    Column("session_id", Text, primary_key=True),
    Column("account_id", Text, nullable=False, index=True),
    Column("endpoint", Text, nullable=False, index=True),
    Column("p256dh", Text, nullable=False),
    Column("auth", Text, nullable=False),
    Column("service", Text, nullable=False),
    # The host at which the player reached us.
    Column("site", Text, nullable=False),
    # Separated by spaces.
    Column("sorts", Text, nullable=False),
    Column("saved_at_ms", BigInteger, nullable=False),
    Column("expires_at_ms", BigInteger, nullable=False, index=True),
)

# A row stays for a while after it is sent, so that its subject is not sent again.
pushes = Table(
    "pushes",
    metadata,
    Column("session_id", Text, primary_key=True),
    Column("subject", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("path", Text, nullable=False),
    Column("tag", Text, nullable=False),
    Column("sender_id", Text, index=True),
    Column("at_ms", BigInteger, nullable=False),
    Column("stale_at_ms", BigInteger, nullable=False, index=True),
    # Null once a replica has taken it to send.
    Column("due_at_ms", BigInteger, index=True),
    Column("attempts", Integer, nullable=False),
)

# Sessions that have just ended and accounts that were just banned, which a gateway may still admit.
push_bars = Table(
    "push_bars",
    metadata,
    Column("id", Text, primary_key=True),
    Column("until_ms", BigInteger, nullable=False),
)
