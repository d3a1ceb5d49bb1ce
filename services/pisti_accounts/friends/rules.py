"""The limits on friends and requests, and what a player is told of a change to them."""

from enum import StrEnum
from typing import Final, NamedTuple

from pisti_accounts.settings import AccountsSettings
from pisti_platform.calendar import DAY_MS
from pisti_platform.refusals import Conflict

REQUEST_LASTS_MS: Final = 30 * DAY_MS


class Tie(NamedTuple):
    """What a player's list shows of one other player."""

    friend_id: str | None = None
    sent_id: str | None = None
    received_id: str | None = None


class Change(StrEnum):
    REQUEST = "request"
    REQUEST_GONE = "request_gone"
    ACCEPTED = "accepted"
    OTHER = "other"


def changes(before: Tie, after: Tie) -> list[Change]:
    told = []
    if after.received_id != before.received_id:
        told.append(Change.REQUEST if after.received_id else Change.REQUEST_GONE)
    # A friendship has the id of the request that was accepted.
    if before.sent_id and after.friend_id == before.sent_id:
        told.append(Change.ACCEPTED)
    return told or ([Change.OTHER] if after != before else [])


def require_room_for_friend(friends: int, settings: AccountsSettings) -> None:
    if friends >= (limit := settings.max_friends):
        raise Conflict("too_many_friends", f"You may have {limit} friends.", limit=limit)


def require_room_at_other(their_friends: int, settings: AccountsSettings) -> None:
    if their_friends >= settings.max_friends:
        raise Conflict("friend_list_full", "That player has no room for another friend.")


def require_room_for_request(waiting: int, settings: AccountsSettings) -> None:
    if waiting >= (limit := settings.max_friend_requests):
        detail = f"You may have {limit} requests waiting. Withdraw one first."
        raise Conflict("too_many_friend_requests", detail, limit=limit)
