"""How many friends and waiting requests a player may have, and how long a request lasts."""

from typing import Final

from pisti_accounts.settings import AccountsSettings
from pisti_platform.calendar import DAY_MS
from pisti_platform.refusals import Conflict

REQUEST_LASTS_MS: Final = 30 * DAY_MS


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
