"""The league service's tables."""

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
    false,
    text,
)

metadata = MetaData()
# All that follows from the journal alone.
projections = MetaData()

# In these words, or SQLite does not use the index.
IS_BANNED = text("banned")

journal = Table(
    "journal",
    metadata,
    Column("position", BigInteger, primary_key=True, autoincrement=False),
    # Names the fact, so that none is entered twice.
    Column("key", Text, nullable=False, unique=True),
    Column("happened_ms", BigInteger, nullable=False),
    Column("entered_ms", BigInteger, nullable=False, index=True),
    Column("entry", LargeBinary, nullable=False),
)

# Those who have played a rated match.
players = Table(
    "players",
    projections,
    Column("account_id", Text, primary_key=True),
    Column("sp", BigInteger, nullable=False),
    # Unique, and higher for who came earlier. It orders those who are level.
    Column("seniority", BigInteger, nullable=False),
    Column("tier", Integer, nullable=False),
    Column("banned", Boolean, nullable=False, server_default=false()),
    Index("players_by_sp", "sp", "seniority"),
    Index("players_banned", "sp", sqlite_where=IS_BANNED, postgresql_where=IS_BANNED),
)

# How many players, banned or not, have an SP for which `sp // width` is `band`.
sp_counts = Table(
    "sp_counts",
    projections,
    Column("width", Integer, primary_key=True),
    Column("band", BigInteger, primary_key=True),
    Column("players", Integer, nullable=False),
)

ratings = Table(
    "ratings",
    projections,
    Column("account_id", Text, primary_key=True),
    Column("players", Integer, primary_key=True),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
)

statistics = Table(
    "statistics",
    projections,
    Column("account_id", Text, primary_key=True),
    Column("mode", Text, primary_key=True),
    Column("played", BigInteger, nullable=False),
    Column("won", BigInteger, nullable=False),
    Column("hands_won", BigInteger, nullable=False),
    Column("pistis", BigInteger, nullable=False),
)

# What each match did to each player, which is what a later entry needs to take it back.
history = Table(
    "history",
    projections,
    Column("account_id", Text, primary_key=True),
    Column("ended_at_ms", BigInteger, primary_key=True),
    Column("position", BigInteger, primary_key=True),
    Column("table_id", Text, nullable=False),
    Column("sp_after", BigInteger, nullable=False),
    Column("sp_change", Integer, nullable=False),
    Column("mu_change", Double, nullable=False),
    Column("sigma_change", Double, nullable=False),
    # Null unless the match was rated.
    Column("week", Text, index=True),
    Column("voided_at_ms", BigInteger),
    Column("sp_undone", Integer, nullable=False),
)

# The latest is the open one.
weeks = Table(
    "weeks",
    projections,
    Column("week", Text, primary_key=True),
    Column("terms", LargeBinary, nullable=False),
)

week_places = Table(
    "week_places",
    projections,
    Column("account_id", Text, primary_key=True),
    Column("week", Text, primary_key=True),
    Column("tier", Integer, nullable=False),
    Column("group_number", Integer, nullable=False),
    Column("points", BigInteger, nullable=False),
    # Of the last match that counted.
    Column("position", BigInteger, nullable=False),
    # These three are written when the week closes.
    Column("rank", Integer),
    Column("move", Text),
    Column("prize", BigInteger),
    Index("week_places_by_group", "week", "tier", "group_number"),
)

deleted_accounts = Table(
    "deleted_accounts", projections, Column("account_id", Text, primary_key=True)
)

# Those that stand.
bans = Table(
    "bans",
    projections,
    Column("account_id", Text, primary_key=True),
    # Null for good.
    Column("until_ms", BigInteger),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("tournament_id", Text, primary_key=True),
    Column("key", Text, nullable=False, unique=True),
    Column("terms", LargeBinary, nullable=False),
    Column("starts_at_ms", BigInteger, nullable=False, index=True),
    Column("stage", Text, nullable=False),
    # When it must be drawn or ended; null once it has been.
    Column("due_ms", BigInteger, index=True),
    Column("cancel_reason", Text),
    # The journal's last position when it was over.
    Column("last_position", BigInteger),
    # When its window closed, or its last match was decided. Null if the first release finished it.
    Column("decided_ms", BigInteger),
    # As of its latest event. The clock alone moves a status on, and that must be published too.
    Column("published_status", Text),
)

entrants = Table(
    "entrants",
    metadata,
    Column("tournament_id", Text, primary_key=True),
    Column("account_id", Text, primary_key=True, index=True),
    # In order of registration.
    Column("number", Integer, nullable=False),
    Column("registered_ms", BigInteger, nullable=False),
    # The journal's last position at registration.
    Column("after_position", BigInteger, nullable=False),
    Column("status", Text, nullable=False),
    Column("pair_code", Text),
    Column("partner_id", Text),
    Column("seed", Integer),
    Column("points", Integer, nullable=False),
    Column("played", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    Column("difference", Integer, nullable=False),
    Column("place", Integer),
    Column("prize", BigInteger, nullable=False),
    # Whether a match was taken off `played`. It still counts towards `min_entrants`.
    Column("had_played", Boolean, nullable=False, server_default=false()),
)

bracket_matches = Table(
    "bracket_matches",
    metadata,
    Column("tournament_id", Text, primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("slot", Integer, primary_key=True),
    Column("first_seed", Integer),
    Column("second_seed", Integer),
    # One more for each table that did not open.
    Column("attempt", Integer, nullable=False),
    Column("seat_at_ms", BigInteger, index=True),
    # When the wait for its players begins: for them to be free, and then to come to its table.
    Column("busy_since_ms", BigInteger),
    Column("table_id", Text, index=True),
    Column("winner", Integer),
    Column("decided_by", Text),
    Column("first_total", Integer),
    Column("second_total", Integer),
    # A bit for each seat that a bot takes.
    Column("bot_seats", Integer, nullable=False, server_default="0"),
    # Of the latest request to matchmaking, until it is answered.
    Column("asked_at_ms", BigInteger),
    # How many requests in a row have had no answer.
    Column("unanswered", Integer, nullable=False, server_default="0"),
    # A bit for each seat whose player is at another table, as last heard.
    Column("busy_seats", Integer, nullable=False, server_default="0"),
    # When its round is due to start. Only a round robin's matches have it.
    Column("round_ms", BigInteger),
    # A round robin's match whose players have not been called. `seat_at_ms` is when they will be.
    Column("is_planned", Boolean, nullable=False, server_default=false()),
)

# One for each tournament that is for invited players.
doors = Table(
    "doors",
    metadata,
    Column("tournament_id", Text, primary_key=True),
    # Null for the operator's.
    Column("host_id", Text, index=True),
    Column("created_ms", BigInteger, nullable=False),
    Column("link_code", Text),
)

invitations = Table(
    "invitations",
    metadata,
    Column("tournament_id", Text, primary_key=True),
    Column("account_id", Text, primary_key=True, index=True),
    Column("invitation_id", Text, nullable=False),
    Column("at_ms", BigInteger, nullable=False),
    Column("status", Text, nullable=False),
    Column("hidden", Boolean, nullable=False),
    Column("by_link", Boolean, nullable=False),
    # How often the player was told of it.
    Column("notices", Integer, nullable=False),
)

# The tables that had an entrant in every seat, where only those count. Entries change, so a
# recount could not tell.
entrants_tables = Table(
    "entrants_tables",
    metadata,
    Column("tournament_id", Text, primary_key=True),
    Column("table_id", Text, primary_key=True),
)

# The latest MaintenanceChanged, if there has been one.
maintenance = Table(
    "maintenance",
    metadata,
    Column("since_ms", BigInteger, primary_key=True, autoincrement=False),
    Column("is_on", Boolean, nullable=False),
)
