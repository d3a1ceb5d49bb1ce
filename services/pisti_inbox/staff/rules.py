"""The limits of an announcement and of a message."""

from typing import Final

from pisti_platform.refusals import Conflict, invalid_field

MAX_MESSAGE_LENGTH: Final = 2000

# They stand above every page, and must leave room for it.
_MOST_SHOWN: Final = 5
_MAX_KEY: Final = 200


def check_key(key: str) -> None:
    if not (0 < len(key) <= _MAX_KEY and key.isprintable()):
        raise invalid_field("key", f"must be 1 to {_MAX_KEY} printable characters")


def key_reused(what: str) -> Conflict:
    return Conflict("key_reused", f"That key was used for another {what}.", field="key")


def require_room(shown: int) -> None:
    if shown >= _MOST_SHOWN:
        detail = f"{_MOST_SHOWN} announcements may be shown at once. Withdraw one first."
        raise Conflict("too_many_announcements", detail, limit=_MOST_SHOWN)


def status_of(until_ms: int | None, withdrawn_at_ms: int | None, now_ms: int) -> str:
    if withdrawn_at_ms is not None:
        return "withdrawn"
    return "ended" if until_ms is not None and until_ms <= now_ms else "shown"
