"""Private rooms: their codes, who gets which seat, and who may invite and start."""

import math
import re
import unicodedata
from random import Random
from typing import Final, NamedTuple

from pisti_platform.refusals import Conflict, Forbidden, Invalid, Limited
from pisti_rules.rulesets import RULE_SETS
from pisti_table_link.options import require_one_of

# People read codes out, so there is no 0, 1, I, L or O.
_ALPHABET: Final = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_LENGTH: Final = 6
_CODE: Final = re.compile(f"[{_ALPHABET}]{{{_LENGTH}}}")

# Two of a gateway's notes of presence may be late.
AWAY_AFTER_MS: Final = 12_000
# So many invitations in a row that a friend does not take up, and then a pause.
_INVITATIONS_IN_A_ROW: Final = 3
_INVITATION_PAUSE_MS: Final = 600_000


class Room(NamedTuple):
    code: str
    players: int
    rules: str
    target: int
    host_id: str
    table_id: str | None
    # By seat, empty where free.
    account_ids: list[str]
    away_ids: list[str]
    allows_onlookers: bool | None = None
    # Set while it is open to all.
    listing_id: str | None = None


def new_code(random: Random) -> str:
    return "".join(random.choices(_ALPHABET, k=_LENGTH))


def read_code(text: str) -> str | None:
    """Case, spaces, dashes and whatever else is neither letter nor digit do not matter."""
    code = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text)).upper()
    return code if _CODE.fullmatch(code) else None


def seat_for(room: Room, account_id: str, wanted: int | None) -> int:
    """The seat asked for. If none is, the one that the player has, or else the first free one."""
    if wanted is not None:
        require_one_of("seat", wanted, range(room.players))
        if room.account_ids[wanted] not in ("", account_id):
            raise Conflict("seat_taken", "Somebody already has that seat.")
        return wanted
    if account_id in room.account_ids:
        return room.account_ids.index(account_id)
    _require_free_seat(room)
    return room.account_ids.index("")


def require_may_invite(room: Room, sender_id: str, friend_id: str) -> None:
    require_member(room, sender_id)
    if friend_id not in room.account_ids:
        _require_free_seat(room)


def count_invitation(in_a_row: int, last_at_ms: int, now_ms: int) -> int:
    """How many a friend has been sent in a row, with one more."""
    wait_ms = last_at_ms + _INVITATION_PAUSE_MS - now_ms
    if wait_ms <= 0:
        return 1
    if in_a_row < _INVITATIONS_IN_A_ROW:
        return in_a_row + 1
    raise Limited(
        "too_many_invitations",
        "You have invited this friend several times. Wait a little.",
        retry_after_seconds=math.ceil(wait_ms / 1000),
    )


def require_member(room: Room, account_id: str) -> None:
    if not account_id or account_id not in room.account_ids:
        raise Conflict("not_in_room", "You are not in this room.")


def require_away(room: Room, account_id: str) -> None:
    if account_id not in room.away_ids:
        raise Conflict("not_away", "That player is here.")


def may_turn_away(room: Room, member_id: str) -> bool:
    """Anybody can walk into an open room, so its host need not wait for them to be away."""
    return bool(room.listing_id) and member_id not in (room.host_id, *room.away_ids)


def require_host(room: Room, account_id: str) -> None:
    if account_id != room.host_id:
        raise Forbidden("not_host", "Only the host can do that.")


def require_not_started(room: Room) -> None:
    if room.table_id:
        raise Conflict("room_started", "This room's match has already started.")


def require_startable(room: Room, *, with_bots: bool) -> None:
    if all(room.account_ids):
        return
    if not with_bots:
        raise Conflict("room_not_full", "Some seats are still empty.")
    if not RULE_SETS[room.rules].bots_fill_online_seats:
        raise Invalid("bots_not_allowed", f"Under {room.rules} rules bots take no empty seat.")


def _require_free_seat(room: Room) -> None:
    if all(room.account_ids):
        raise Conflict("room_full", "The room is full.")
