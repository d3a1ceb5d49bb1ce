"""Private rooms: their codes, who gets which seat, and who may invite and start."""

import re
import unicodedata
from random import Random
from typing import Final, NamedTuple

from pisti_platform.refusals import Conflict, Forbidden, Invalid
from pisti_rules.rulesets import RULE_SETS
from pisti_table_link.options import require_one_of

# People read codes out, so there is no 0, 1, I, L or O.
_ALPHABET: Final = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_LENGTH: Final = 6
_CODE: Final = re.compile(f"[{_ALPHABET}]{{{_LENGTH}}}")


class Room(NamedTuple):
    code: str
    players: int
    rules: str
    target: int
    host_id: str
    table_id: str | None
    # By seat, empty where free.
    account_ids: list[str]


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
    if sender_id not in room.account_ids:
        raise Conflict("not_in_room", "You are not in this room.")
    if friend_id not in room.account_ids:
        _require_free_seat(room)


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
