"""What a link's id looks like, and who is named to its visitors."""

import re
from base64 import b32encode
from collections.abc import Container
from typing import Final

from pisti_contracts.profiles_pb2 import Visibility
from pisti_contracts.shares_pb2 import SharedSeat
from pisti_platform.refusals import NotFound, invalid_field

ID_BYTES: Final = 16
LANGUAGES: Final = ("tr", "en")

_ID: Final = re.compile("[a-z2-7]{26}")


def share_id_of(secret: bytes) -> str:
    """Letters and digits only, so that no messenger takes its end for punctuation."""
    return b32encode(secret).decode().rstrip("=").lower()


def read_share_id(typed: str) -> str | None:
    tidy = typed.strip().lower()
    return tidy if _ID.fullmatch(tidy) else None


def read_language(typed: str) -> str:
    if (language := typed.strip().lower() or LANGUAGES[0]) not in LANGUAGES:
        raise invalid_field("language", f"must be one of {', '.join(LANGUAGES)}")
    return language


def no_share() -> NotFound:
    """One answer for every cause, or it would tell of a ban or a deletion."""
    return NotFound("share_not_found", "There is no such link. It may have been withdrawn.")


def shown_seat(
    player: Visibility | None,
    *,
    has_left: bool,
    is_sharer: bool,
    may_name_others: bool,
    kept_from_sharer: Container[str],
) -> SharedSeat:
    """`player` is None for a bot, and for an account that was deleted."""
    if not (player and player.is_public):
        # Only people leave, so of a nameless other that would tell that it was no bot.
        return SharedSeat(left=has_left and is_sharer)
    profile = player.profile
    if not is_sharer and (not may_name_others or profile.account_id in kept_from_sharer):
        return SharedSeat()
    return SharedSeat(
        name=profile.username, frame=profile.frame, avatar=profile.avatar or None, left=has_left
    )
