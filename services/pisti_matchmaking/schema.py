"""The matchmaking service's tables."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()

# An account's one ticket, place in a room or seat. The key is what makes it one.
claims = Table(
    "claims",
    metadata,
    Column("account_id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    # A pool's key, a room's code or a table's id.
    Column("place", Text, nullable=False),
    Column("seat", Integer),
    # A ticket keeps the rest when it is paired, to go back with if its table does not open.
    Column("pool", Text),
    Column("people_only", Boolean, nullable=False),
    Column("since_ms", BigInteger, nullable=False),
    Column("seen_ms", BigInteger, nullable=False),
    Column("rating", Double, nullable=False),
    # How many of its tables have come to nothing.
    Column("setbacks", Integer, nullable=False),
    # While set, the ticket is not paired. At this time it is checked again.
    Column("resting_until_ms", BigInteger),
    # The session that asked for it, if the caller named one.
    Column("session_id", Text),
    # Of a room's member: their app is closed, or has not been heard from.
    Column("is_away", Boolean),
    # Of a ticket: it may be seated under another pool's rules.
    Column("any_rules", Boolean),
    Index("claims_by_place", "kind", "place", "rating", "since_ms"),
)

rooms = Table(
    "rooms",
    metadata,
    Column("code", Text, primary_key=True),
    Column("players", Integer, nullable=False),
    Column("rules", Text, nullable=False),
    Column("target", Integer, nullable=False),
    Column("host_id", Text, nullable=False),
    Column("table_id", Text, index=True),
    Column("allows_onlookers", Boolean),
    # Set while the room is open to all. The lobby lists the highest first.
    Column("listing_id", Text, index=True),
)

# Those whom the host of an open room has sent away.
turned_away = Table(
    "turned_away",
    metadata,
    Column("code", Text, primary_key=True),
    Column("account_id", Text, primary_key=True),
)

# Who is online, as each gateway last said.
attendance = Table(
    "attendance",
    metadata,
    Column("account_id", Text, primary_key=True),
    Column("gateway", Text, primary_key=True, index=True),
    # The table that they have open, or empty.
    Column("table_id", Text, nullable=False),
    Column("said_ms", BigInteger, nullable=False),
)

# When each gateway last vouched for all its rows in `attendance`.
gateways = Table(
    "gateways",
    metadata,
    Column("gateway", Text, primary_key=True),
    Column("vouched_ms", BigInteger, nullable=False),
)

formations = Table(
    "formations",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("spec", LargeBinary, nullable=False),
    Column("stage", Text, nullable=False),
    Column("open_by_ms", BigInteger, nullable=False),
    Column("closed_at_ms", BigInteger, index=True),
    Column("offers_rematch", Boolean, nullable=False),
    Column("rematch_table_id", Text),
    Column("was_declined", Boolean),
    # The table whose rematch this is, and the room in which the first of them began.
    Column("rematch_of", Text),
    Column("room_code", Text),
    Index("formations_by_stage", "stage", "open_by_ms"),
)

# The people of each table whose rematch is in time, to find whom a change to one of them concerns.
offers = Table(
    "offers",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("account_id", Text, primary_key=True, index=True),
    Column("closed_at_ms", BigInteger, nullable=False),
)

# The finished table whose rematch an account has accepted.
acceptances = Table(
    "acceptances",
    metadata,
    Column("account_id", Text, primary_key=True),
    Column("table_id", Text, nullable=False),
    Column("session_id", Text),
    # The first release writes none.
    Column("at_ms", BigInteger),
)

# Why an account's last ticket was taken away: an Obstacle.
notices = Table(
    "notices",
    metadata,
    Column("account_id", Text, primary_key=True),
    Column("obstacle", LargeBinary, nullable=False),
    Column("at_ms", BigInteger, nullable=False),
)

# Staked Tekli matches between two people, unless void.
meetings = Table(
    "meetings",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("opponents", Text, nullable=False, index=True),
    Column("at_ms", BigInteger, nullable=False),
)

ratings = Table(
    "ratings",
    metadata,
    Column("account_id", Text, primary_key=True),
    Column("players", Integer, primary_key=True),
    Column("rating", Double, nullable=False),
)

early_leaves = Table(
    "early_leaves",
    metadata,
    Column("account_id", Text, primary_key=True),
    Column("table_id", Text, primary_key=True),
    Column("at_ms", BigInteger, nullable=False),
)

# Kept for good, so that a key never seats a second table.
tournament_matches = Table(
    "tournament_matches",
    metadata,
    Column("key", Text, primary_key=True),
    Column("request", LargeBinary, nullable=False),
    Column("table_id", Text, nullable=False),
)

invitations = Table(
    "invitations",
    metadata,
    Column("account_id", Text, primary_key=True),
    Column("sender_id", Text, primary_key=True),
    Column("code", Text, nullable=False, index=True),
    Column("at_ms", BigInteger, nullable=False),
)

# What a sender knows of their last invitation to a friend, whether or not it arrived.
sent_invitations = Table(
    "sent_invitations",
    metadata,
    Column("sender_id", Text, primary_key=True),
    Column("account_id", Text, primary_key=True, index=True),
    Column("friend_id", Text, nullable=False),
    Column("code", Text, nullable=False, index=True),
    Column("status", Text, nullable=False),
    # How many were sent in a row, and not taken up.
    Column("in_a_row", Integer, nullable=False),
    Column("at_ms", BigInteger, nullable=False),
)

# A Challenge. One that has ended is kept for a day, to limit pestering.
challenges = Table(
    "challenges",
    metadata,
    Column("challenge_id", Text, primary_key=True),
    Column("sender_id", Text, nullable=False, index=True),
    Column("session_id", Text),
    Column("recipient_id", Text, nullable=False, index=True),
    Column("bot_name", Text, nullable=False),
    Column("met_at_table_id", Text),
    Column("rules", Text, nullable=False),
    Column("target", Integer, nullable=False),
    Column("at_ms", BigInteger, nullable=False),
    Column("until_ms", BigInteger, nullable=False),
    Column("status", Text, nullable=False),
    Column("is_delivered", Boolean, nullable=False),
    Column("table_id", Text),
    Index("challenges_by_status", "status", "until_ms"),
)

# One row while maintenance is on.
maintenance = Table(
    "maintenance",
    metadata,
    Column("since_ms", BigInteger, primary_key=True, autoincrement=False),
    Column("text_tr", Text, nullable=False),
    Column("text_en", Text, nullable=False),
    Column("until_ms", BigInteger),
)

# A projection of chat's blocks and accounts' friendships. A friendship that ended keeps its row.
separations = Table(
    "separations",
    metadata,
    Column("account_id", Text, primary_key=True),
    Column("other_id", Text, primary_key=True, index=True),
    Column("cause", Text, primary_key=True),
    Column("ended_at_ms", BigInteger),
)

# Those known to have a full account. It may lack one, as the accounts service is then asked.
members = Table("members", metadata, Column("account_id", Text, primary_key=True))

# A projection of accounts' events: a Standing. A deleted account keeps its row.
accounts = Table(
    "accounts",
    metadata,
    Column("account_id", Text, primary_key=True),
    Column("is_deleted", Boolean, nullable=False),
    Column("is_banned", Boolean, nullable=False),
    Column("banned_at_ms", BigInteger, nullable=False),
    Column("away_until_ms", BigInteger, nullable=False),
    Column("vip_until_ms", BigInteger, nullable=False),
)
