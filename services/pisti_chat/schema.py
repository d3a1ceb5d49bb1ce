"""The chat service's tables."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, MetaData, Table, Text, text

metadata = MetaData()

# SQLite numbers rows by itself only under a key of this very type.
_SERIAL = BigInteger().with_variant(Integer, "sqlite")
_UNPUBLISHED = text("published IS NULL")

messages = Table(
    "messages",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("table_id", Text, nullable=False),
    # Null for a refused line.
    Column("number", Integer),
    Column("seat", Integer, nullable=False),
    # Null once erased. The row stays, so that its number is not given out again.
    Column("account_id", Text),
    Column("request_id", Text),
    Column("text", Text),
    Column("phrase", Text),
    Column("verdict", Text, nullable=False),
    Column("reason", Text),
    # The end of the mute that a refused line earned.
    Column("until_ms", BigInteger),
    Column("at_ms", BigInteger, nullable=False, index=True),
    Index("messages_by_table", "table_id", "number", unique=True),
    Index("messages_by_account", "account_id", "at_ms"),
    sqlite_autoincrement=True,
)

offences = Table(
    "offences",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("account_id", Text, nullable=False, index=True),
    Column("reason", Text, nullable=False),
    # Null for a warning.
    Column("until_ms", BigInteger),
    Column("at_ms", BigInteger, nullable=False),
    # Null in a row of the first release, until history.py has seen it.
    Column("published", Boolean),
    Index("offences_unpublished", "id", sqlite_where=_UNPUBLISHED, postgresql_where=_UNPUBLISHED),
)

mutes = Table(
    "mutes",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("account_id", Text, primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("at_ms", BigInteger, nullable=False),
)

blocks = Table(
    "blocks",
    metadata,
    Column("account_id", Text, primary_key=True),
    Column("blocked_key", Text, primary_key=True, index=True),
    Column("block_id", Text, nullable=False),
    # Null for a person, whose key is their account's id.
    Column("bot_name", Text),
    Column("at_ms", BigInteger, nullable=False),
)

reviews = Table(
    "reviews",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("table_id", Text, nullable=False, index=True),
    Column("seat", Integer, nullable=False),
    # Empty for a bot.
    Column("account_id", Text, nullable=False, index=True),
    # Empty for a line that moderation flagged.
    Column("reporter_id", Text, nullable=False, index=True),
    Column("reason", Text, nullable=False),
    Column("note", Text, nullable=False),
    Column("message_id", BigInteger),
    Column("at_ms", BigInteger, nullable=False),
    # Null while open.
    Column("decision", Text),
    Column("decided_by", Text),
    # As in `offences`.
    Column("published", Boolean),
    Index("reviews_by_decision", "decision", "id"),
    Index("reviews_unpublished", "id", sqlite_where=_UNPUBLISHED, postgresql_where=_UNPUBLISHED),
    sqlite_autoincrement=True,
)

# See tables/rules.py. The two lists are JSON.
seatings = Table(
    "seatings",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("account_ids", Text, nullable=False),
    Column("may_hide_bots", Boolean, nullable=False),
    Column("left_seats", Text, nullable=False),
    Column("hand_number", Integer, nullable=False),
    Column("pause_from_ms", BigInteger, nullable=False),
    Column("pause_until_ms", BigInteger, nullable=False),
    Column("ended_at_ms", BigInteger, index=True),
)

# It tells the audit which tables are missing because they have expired.
seatings_horizon = Table(
    "seatings_horizon",
    metadata,
    Column("before_ms", BigInteger, primary_key=True, autoincrement=False),
)

bot_names = Table(
    "bot_names",
    metadata,
    Column("table_id", Text, primary_key=True),
    # A JSON list, by seat.
    Column("names", Text, nullable=False),
    Column("at_ms", BigInteger, nullable=False, index=True),
)

# See bans/store.py.
barred_accounts = Table(
    "barred_accounts",
    metadata,
    Column("account_id", Text, primary_key=True),
    Column("until_ms", BigInteger),
    Column("deleted", Boolean, nullable=False),
)

# See voice/store.py.
voice_links = Table(
    "voice_links",
    metadata,
    Column("link_id", Text, primary_key=True),
    Column("table_id", Text, nullable=False, index=True),
    Column("account_id", Text, nullable=False, index=True),
    Column("session_id", Text, nullable=False),
    Column("seat", Integer, nullable=False),
    Column("speaker_id", Text, nullable=False),
    Column("room", BigInteger, nullable=False),
    Column("janus_session", BigInteger, nullable=False),
    Column("janus_handle", BigInteger, nullable=False),
    Column("opened_ms", BigInteger, nullable=False),
    Column("checked_ms", BigInteger, nullable=False),
    Column("ended", Boolean, nullable=False),
    Column("session_until_ms", BigInteger),
    Column("vip_until_ms", BigInteger),
)
