"""A notice, and the changes that an event can ask of an inbox."""

import hashlib
from typing import Final, NamedTuple

# These say nothing without the other player, and so go when that player is blocked or deleted.
PERSONAL_KINDS: Final = (
    "invitation",
    "invitation_declined",
    "challenge",
    "challenge_ended",
    "friend_request",
    "friend_accepted",
)
# What another player can cause at will, or what costs nothing. Of a table, only with no chips.
_MINOR_KINDS: Final = (*PERSONAL_KINDS, "ticket_dropped", "room_lost", "seat_lost", "table_void")
_MINOR_NEWS: Final = ("partner_joined", "partner_left", "invited")


class Notice(NamedTuple):
    kind: str
    at_ms: int
    read: bool = False
    other_id: str | None = None
    reason: str | None = None
    table_id: str | None = None
    tournament_id: str | None = None
    room_code: str | None = None
    amount: int | None = None
    until_ms: int | None = None
    starts_at_ms: int | None = None
    mode: str | None = None
    place: int | None = None
    tier: str | None = None
    offence: str | None = None
    text: str | None = None

    @property
    def is_minor(self) -> bool:
        return not self.amount and (self.kind in _MINOR_KINDS or self.reason in _MINOR_NEWS)


class Tell(NamedTuple):
    account_id: str
    notice: Notice
    # Events about the same thing make one notice. With None, each event makes its own.
    about: str | None = None
    # It is news again even if no fact has changed.
    insists: bool = False
    unless_marked: str | None = None
    read_if_marked: str | None = None


class Settle(NamedTuple):
    """The notice needs no answer any more, so it counts as read."""

    account_id: str
    about: str


class EndCall(NamedTuple):
    """As `Settle`, for the call that names this table."""

    account_id: str
    table_id: str


class Mark(NamedTuple):
    """Something to remember of a table, for events that come later."""

    mark: str
    at_ms: int


Change = Tell | Settle | EndCall | Mark


def notice_id(account_id: str, about: str) -> str:
    return hashlib.sha256(f"{account_id} {about}".encode()).hexdigest()[:26]


def is_news(tell: Tell, notice: Notice, stored: Notice) -> bool:
    if not tell.insists:
        stored = stored._replace(at_ms=notice.at_ms, read=notice.read)
    return stored != notice


def without_other(notice: Notice) -> Notice | None:
    return None if notice.kind in PERSONAL_KINDS else notice._replace(other_id=None)
