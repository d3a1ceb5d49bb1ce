"""The accounts service's tables."""

from typing import Final

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
    text,
)

# The consumer that keeps `blocks`, `ended_stakes` and the accounts' marks.
PROJECTOR: Final = "accounts.projections"

_VIP_END_IS_UNTOLD: Final = text("vip_until_ms > vip_ended_ms")
_IS_FULL: Final = text("password_hash IS NOT NULL")

metadata = MetaData()


def _account() -> ForeignKey:
    """So that a replica that does not know the table still erases its rows with the account."""
    return ForeignKey("accounts.account_id", ondelete="CASCADE")


accounts = Table(
    "accounts",
    metadata,
    Column("account_id", Text, primary_key=True),
    Column("username", Text, nullable=False),
    Column("skeleton", Text, nullable=False, unique=True),
    # Null for a guest, as is the birth date.
    Column("password_hash", Text),
    Column("birth_date", Date),
    Column("gender", Text),
    Column("terms_version", Integer, nullable=False),
    Column("terms_accepted_at_ms", BigInteger, nullable=False),
    Column("created_at_ms", BigInteger, nullable=False),
    Column("vip_until_ms", BigInteger, nullable=False),
    # A projection of the closed tables, the voids and the reports.
    Column("xp", BigInteger, nullable=False),
    # The player's choices, if any. They show only while unlocked.
    Column("frame", Text),
    Column("card_back", Text),
    # False while what an earlier release stored of the account has yet to reach the feed.
    Column("announced", Boolean, nullable=False, server_default=false(), index=True),
    # A projection: whether the player was ever sanctioned, reported or blocked.
    Column("marked", Boolean, nullable=False, server_default=false()),
    # Of the last change's two passwords together, by which its repeat is known.
    Column("password_change_hash", Text),
    # Then the hash is of random bytes: to a released replica, an account with no hash is a guest.
    Column("passwordless", Boolean, nullable=False, server_default=false()),
    # The last `vip_until_ms` that was published as having passed.
    Column("vip_ended_ms", BigInteger, nullable=False, server_default="0"),
    # Null until the player chooses one.
    Column("avatar", Text),
    Column("profile_hidden", Boolean, nullable=False, server_default=false()),
    Column("refuses_onlookers", Boolean, nullable=False, server_default=false()),
    Index(
        "accounts_by_vip_end",
        "vip_until_ms",
        sqlite_where=_VIP_END_IS_UNTOLD,
        postgresql_where=_VIP_END_IS_UNTOLD,
    ),
    Index("full_accounts", "account_id", sqlite_where=_IS_FULL, postgresql_where=_IS_FULL),
)

# Open sessions. Signing out deletes the row.
sessions = Table(
    "sessions",
    metadata,
    Column("session_id", Text, primary_key=True),
    Column("account_id", Text, nullable=False, index=True),
    Column("expires_at_ms", BigInteger, nullable=False, index=True),
    Column("seen_ms", BigInteger, nullable=False, index=True),
    # When its last line closed.
    Column("left_ms", BigInteger, nullable=False, server_default="0"),
    Column("device", Text, nullable=False, server_default=""),
)

# The gateways at which a session has a line open.
lines = Table(
    "lines",
    metadata,
    Column(
        "session_id", Text, ForeignKey("sessions.session_id", ondelete="CASCADE"), primary_key=True
    ),
    Column("gateway", Text, primary_key=True),
)

# The sessions of a banned account. They are kept apart, so that nothing takes one for open.
ban_sessions = Table(
    "ban_sessions",
    metadata,
    Column("session_id", Text, primary_key=True),
    Column("account_id", Text, _account(), nullable=False, index=True),
    Column("expires_at_ms", BigInteger, nullable=False),
    Column("resumes", Boolean, nullable=False),
    Column("device", Text, nullable=False, server_default=""),
)

# Invitations to sign up. Of the code, only a digest and the last signs are kept.
invites = Table(
    "invites",
    metadata,
    Column("invite_id", Text, primary_key=True),
    Column("digest", Text, nullable=False, unique=True),
    Column("code_end", Text, nullable=False),
    Column("note", Text, nullable=False),
    Column("made_by", Text, nullable=False),
    Column("uses", Integer, nullable=False),
    Column("used", Integer, nullable=False),
    Column("expires_at_ms", BigInteger, nullable=False),
    Column("revoked_at_ms", BigInteger),
)

# The invite by which an account came.
invited = Table(
    "invited",
    metadata,
    Column("account_id", Text, _account(), primary_key=True),
    Column("invite_id", Text, nullable=False, index=True),
)

# Who an account's player is at the operator's identity provider.
outside_ids = Table(
    "outside_ids",
    metadata,
    Column("issuer", Text, primary_key=True),
    Column("subject", Text, primary_key=True),
    Column("account_id", Text, _account(), nullable=False),
    Column("linked_at_ms", BigInteger, nullable=False),
    Index("outside_ids_by_account", "account_id", "issuer", unique=True),
)

# Digests of the outside ids of accounts that were deleted during a ban or a break.
barred_outside_ids = Table(
    "barred_outside_ids",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("deleted_at_ms", BigInteger, nullable=False),
    # Null for a ban with no end, and 0 for no ban.
    Column("ban_ends_ms", BigInteger),
    Column("break_ends_ms", BigInteger, nullable=False),
)

# The digests of the codes that open an account, and of those that confirm an address.
recovery_codes = Table(
    "recovery_codes",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("account_id", Text, _account(), nullable=False, index=True),
    Column("kind", Text, nullable=False),
    Column("made_at_ms", BigInteger, nullable=False),
    Column("expires_at_ms", BigInteger, nullable=False, index=True),
)

# What it takes to answer a repeat of an account's last reset.
last_resets = Table(
    "last_resets",
    metadata,
    Column("account_id", Text, _account(), primary_key=True),
    # Of the code and the request's id together.
    Column("digest", Text, nullable=False, index=True),
    Column("session_id", Text, nullable=False),
    # With the spent code, it gives the new recovery code. Null if the reset gave none.
    Column("salt", Text),
    Column("expires_at_ms", BigInteger, nullable=False),
)

# Confirmed addresses. A mailbox is the digest by which an address is looked up.
email_addresses = Table(
    "email_addresses",
    metadata,
    Column("account_id", Text, _account(), primary_key=True),
    Column("address", Text, nullable=False),
    Column("mailbox", Text, nullable=False, index=True),
    Column("language", Text, nullable=False),
    Column("confirmed_at_ms", BigInteger, nullable=False),
)

# The last day's mail, sent or not.
mails = Table(
    "mails",
    metadata,
    Column("mail_id", Text, primary_key=True),
    Column("account_id", Text, _account(), nullable=False, index=True),
    Column("kind", Text, nullable=False),
    Column("address", Text, nullable=False),
    Column("mailbox", Text, nullable=False, index=True),
    Column("language", Text, nullable=False),
    Column("at_ms", BigInteger, nullable=False),
    # When it is next tried. Null once it will not be.
    Column("due_at_ms", BigInteger, index=True),
    Column("state", Text, nullable=False),
    Column("attempts", Integer, nullable=False),
)

# Requests for a link by mail, for the second until they are matched with accounts.
reset_requests = Table(
    "reset_requests",
    metadata,
    Column("request_id", Text, primary_key=True),
    Column("username", Text),
    Column("mailbox", Text),
    Column("language", Text),
    Column("at_ms", BigInteger, nullable=False),
)

# The days for which AccountActive was published.
active_days = Table(
    "active_days",
    metadata,
    Column("account_id", Text, _account(), primary_key=True),
    Column("day", Text, primary_key=True),
)

# Only for accounts that ever had a limit, a break or an exclusion.
guards = Table(
    "guards",
    metadata,
    Column("account_id", Text, primary_key=True),
    Column("own_limit", BigInteger),
    Column("own_pending_limit", BigInteger),
    Column("own_pending_from_ms", BigInteger),
    Column("operator_limit", BigInteger),
    Column("operator_pending_limit", BigInteger),
    Column("operator_pending_from_ms", BigInteger),
    Column("break_until_ms", BigInteger, nullable=False),
    Column("excluded_until_ms", BigInteger, nullable=False),
)

reservations = Table(
    "reservations",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("account_id", Text, primary_key=True),
    Column("amount", BigInteger, nullable=False),
    Column("vip", Boolean, nullable=False),
    Column("at_ms", BigInteger, nullable=False),
    Index("reservations_by_account", "account_id", "at_ms"),
)

# What the wallet has said of each table. Kept apart from the reservations, so that it does not
# matter which comes first.
stake_outcomes = Table(
    "stake_outcomes",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("released", Boolean, nullable=False),
)

# A projection: the tables whose stakes the wallet has paid out or given back.
ended_stakes = Table("ended_stakes", metadata, Column("table_id", Text, primary_key=True))

# The matches whose XP was taken back.
voided_matches = Table("voided_matches", metadata, Column("table_id", Text, primary_key=True))

# Every call that came with an idempotency key.
reports = Table(
    "reports",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("account_id", Text, nullable=False),
    Column("amount", BigInteger, nullable=False),
    Column("at_ms", BigInteger, nullable=False),
    Index("reports_by_account", "account_id", "kind", "at_ms"),
)

# Deletions that wait. One that is done leaves no row that names the account.
deletions = Table(
    "deletions",
    metadata,
    Column("account_id", Text, primary_key=True),
    Column("request_id", Text, nullable=False),
    Column("requested_at_ms", BigInteger, nullable=False),
)

# Each name that an account had before, numbered from 1.
renames = Table(
    "renames",
    metadata,
    Column("account_id", Text, _account(), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("skeleton", Text, nullable=False, index=True),
    Column("until_ms", BigInteger, nullable=False),
    Column("by_staff", Boolean, nullable=False),
)

# The names that were deleted or changed, as digests. Their hold outlives the account.
former_names = Table(
    "former_names",
    metadata,
    Column("account_digest", Text, primary_key=True),
    Column("name_digest", Text, nullable=False, index=True),
    Column("deleted_at_ms", BigInteger, nullable=False),
    Column("held", Boolean, nullable=False),
)

# Each ban, and each lifting of one.
ban_orders = Table(
    "ban_orders",
    metadata,
    Column("key", Text, primary_key=True),
    Column("account_id", Text, nullable=False, index=True),
    Column("number", Integer, nullable=False),
    Column("reason", Text),
    Column("hours", Integer),
    Column("at_ms", BigInteger, nullable=False),
    # When it next has an event to publish. Null once it has none.
    Column("due_ms", BigInteger, server_default="0", index=True),
)

friendships = Table(
    "friendships",
    metadata,
    Column("account_id", Text, primary_key=True),
    Column("other_id", Text, primary_key=True, index=True),
    Column("friend_id", Text, nullable=False),
    Column("since_ms", BigInteger, nullable=False),
)

friend_requests = Table(
    "friend_requests",
    metadata,
    Column("account_id", Text, primary_key=True),
    Column("other_id", Text, primary_key=True, index=True),
    Column("request_id", Text, nullable=False, unique=True),
    Column("at_ms", BigInteger, nullable=False, index=True),
    Column("declined", Boolean, nullable=False),
    Column("withdrawn", Boolean, nullable=False),
    Column("ended", Boolean, nullable=False, server_default=false()),
)

# A projection of chat's blocks, between accounts that exist.
blocks = Table(
    "blocks",
    metadata,
    Column("account_id", Text, _account(), primary_key=True),
    Column("other_id", Text, _account(), primary_key=True, index=True),
    # Whether it has been made sure that no friendship stands against it.
    Column("enforced", Boolean, nullable=False, index=True),
)

shares = Table(
    "shares",
    metadata,
    Column("account_id", Text, _account(), primary_key=True),
    Column("table_id", Text, primary_key=True),
    Column("share_id", Text, nullable=False, unique=True),
    # Rises with each of the account's links.
    Column("number", Integer, nullable=False),
    Column("shared_at_ms", BigInteger, nullable=False),
    Column("language", Text, nullable=False),
    Column("may_name_others", Boolean, nullable=False),
    # The table's TableSpec and Outcome.
    Column("spec", LargeBinary, nullable=False),
    Column("outcome", LargeBinary, nullable=False),
)
