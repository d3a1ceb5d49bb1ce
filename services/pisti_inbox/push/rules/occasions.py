"""Which events make a push, and for how long each is worth sending."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Final

from pisti_contracts.challenges_pb2 import ChallengeChanged
from pisti_contracts.matchmaking_pb2 import InvitationSent, WhereaboutsChanged
from pisti_contracts.tournaments_pb2 import TournamentCalled, TournamentEntryChanged

SORTS: Final = ("tournament", "invitation", "table")
# For how long a push is remembered once it is stale.
MEMORY_MS: Final = 3_600_000

# By then a bot has the seat, or the table is void.
_TABLE_MS: Final = 60_000
_INVITATION_MS: Final = 600_000
_INVITATIONS_APART_MS: Final = 60_000
_INVITATIONS_AN_HOUR: Final = 3


@dataclass(frozen=True, slots=True)
class Push:
    """It holds no name, as it shows on a locked screen. The device words it by its kind."""

    account_id: str
    sort: str
    kind: str
    # A device is sent each subject once.
    subject: str
    # A push replaces an earlier one with its tag, on its way and on the screen.
    tag: str
    # The page that a tap opens.
    path: str
    at_ms: int
    stale_at_ms: int
    sender_id: str | None = None


def call_subject(event: TournamentCalled) -> str:
    return f"call {event.tournament_id} {event.key}"


def check_in_subject(event: TournamentEntryChanged) -> str:
    return f"check-in {event.tournament_id}"


def table_subject(event: TournamentCalled | WhereaboutsChanged) -> str:
    """The league and matchmaking both tell of a tournament's table, and one push is enough."""
    return f"table {event.table_id}"


def invitation_tag(code: str) -> str:
    return f"invitation {code}"


def of_call(event: TournamentCalled) -> Push | None:
    tag = f"tournament {event.tournament_id}"
    if event.over:
        return None
    if event.table_id:
        return _of_table(event, sort="tournament", kind="tournament_table", tag=tag)
    return Push(
        event.account_id,
        sort="tournament",
        kind="tournament_call",
        subject=call_subject(event),
        tag=tag,
        path=f"/tournaments/{event.tournament_id}",
        at_ms=event.at_ms,
        stale_at_ms=max(event.starts_at_ms, event.until_ms),
    )


def of_entry(event: TournamentEntryChanged) -> Push | None:
    # A season has no check-in, and its first night is announced like any later one.
    kind = {"check_in_open": "check_in", "starts_soon": "tournament_call"}.get(event.news)
    if kind is None:
        return None
    return Push(
        event.account_id,
        sort="tournament",
        kind=kind,
        subject=check_in_subject(event),
        tag=f"tournament {event.tournament_id}",
        path=f"/tournaments/{event.tournament_id}",
        at_ms=event.at_ms,
        stale_at_ms=event.starts_at_ms,
    )


def ends_check_in(event: TournamentEntryChanged) -> bool:
    """With no news, the player has checked in or withdrawn."""
    return event.news in ("", "entry_removed", "missed_check_in", "cancelled")


def of_invitation(event: InvitationSent) -> Push:
    return Push(
        event.recipient_id,
        sort="invitation",
        kind="invitation",
        subject=f"invitation {event.sender_id} {event.at_ms}",
        tag=invitation_tag(event.code),
        path=f"/r/{event.code}",
        at_ms=event.at_ms,
        stale_at_ms=event.at_ms + _INVITATION_MS,
        sender_id=event.sender_id,
    )


def challenge_subject(event: ChallengeChanged) -> str:
    return f"challenge {event.challenge_id}"


def of_challenge(event: ChallengeChanged) -> Push | None:
    """A stranger must not make a phone buzz."""
    if not event.between_friends:
        return None
    return Push(
        event.account_id,
        sort="invitation",
        kind="challenge",
        subject=challenge_subject(event),
        tag="challenge",
        path="/friends",
        at_ms=event.at_ms,
        stale_at_ms=event.until_ms,
        sender_id=event.other_id,
    )


def of_whereabouts(event: WhereaboutsChanged) -> Push | None:
    if event.place != "table" or not event.table_id or event.mode == "practice":
        return None
    return _of_table(event, sort="table", kind="table", tag="table")


def may_invite_again(at_ms: int, earlier_ms: Collection[int]) -> bool:
    """Whether one friend may make a device buzz, given when they have before."""
    ages_ms = [at_ms - earlier for earlier in earlier_ms if at_ms - earlier < MEMORY_MS]
    is_spaced = all(abs(age_ms) >= _INVITATIONS_APART_MS for age_ms in ages_ms)
    return is_spaced and len(ages_ms) < _INVITATIONS_AN_HOUR


def _of_table(event: TournamentCalled | WhereaboutsChanged, sort: str, kind: str, tag: str) -> Push:
    return Push(
        event.account_id,
        sort=sort,
        kind=kind,
        subject=table_subject(event),
        tag=tag,
        path=f"/t/{event.table_id}",
        at_ms=event.at_ms,
        stale_at_ms=event.at_ms + _TABLE_MS,
    )
