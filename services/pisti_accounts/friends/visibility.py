"""Which friendships and requests a player is shown."""

from collections import defaultdict
from typing import Final

from sqlalchemy import BindParameter, ColumnElement, Select, select

from pisti_accounts.friends import blocks
from pisti_accounts.friends.rules import REQUEST_LASTS_MS, Tie
from pisti_accounts.schema import friend_requests, friendships
from pisti_platform.ids import is_id
from pisti_platform.storage.database import Transaction

_REQUESTS: Final = friend_requests.c


def are_friends_of(account_id: str | BindParameter[str]) -> ColumnElement[bool]:
    """A friendship against a block is about to be ended, and already counts for nothing."""
    is_unblocked = friendships.c.other_id.not_in(blocks.kept_from(account_id))
    return (friendships.c.account_id == account_id) & is_unblocked


def has_reached(account_id: str | BindParameter[str]) -> ColumnElement[bool]:
    is_unblocked = _REQUESTS.account_id.not_in(blocks.kept_from(account_id))
    return (_REQUESTS.other_id == account_id) & ~_REQUESTS.ended & is_unblocked


def is_fresh(now_ms: int | BindParameter[int]) -> ColumnElement[bool]:
    return _REQUESTS.at_ms > now_ms - REQUEST_LASTS_MS


def is_standing(now_ms: int | BindParameter[int]) -> ColumnElement[bool]:
    return is_fresh(now_ms) & ~_REQUESTS.withdrawn


def ties_to(
    transaction: Transaction, account_id: str, now_ms: int, *, viewer_id: str | None = None
) -> dict[str, Tie]:
    """By player, what their list shows of this account. Those who see nothing are left out."""
    is_unblocked = _REQUESTS.other_id.not_in(blocks.kept_from(account_id))
    is_shown = is_standing(now_ms) & ~_REQUESTS.ended & ~_REQUESTS.declined & is_unblocked
    parts: dict[str, Select[str, str]] = {
        "friend_id": select(friendships.c.other_id, friendships.c.friend_id).where(
            are_friends_of(account_id)
        ),
        "sent_id": select(_REQUESTS.account_id, _REQUESTS.request_id).where(
            _REQUESTS.other_id == account_id, is_standing(now_ms)
        ),
        "received_id": select(_REQUESTS.other_id, _REQUESTS.request_id).where(
            _REQUESTS.account_id == account_id, is_shown
        ),
    }
    found: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for field, rows in parts.items():
        only = [] if viewer_id is None else [rows.selected_columns[0] == viewer_id]
        for viewer, value in transaction.execute(rows.where(*only)):
            found[viewer][field] = value
    # A request to a bot has a name in place of an id.
    return {viewer: Tie(**fields) for viewer, fields in found.items() if is_id(viewer)}
