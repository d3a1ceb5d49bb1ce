"""Confirms that a sensitive step is asked for by the player, and not by whoever has their token."""

from typing import Final

from pisti_accounts.identity.rules.account import Account
from pisti_platform.ids import is_id, made_at_ms
from pisti_platform.passwords import Passwords
from pisti_platform.refusals import Forbidden

RECENT_MINUTES: Final = 10


async def confirm(
    passwords: Passwords, account: Account, *, password: str, session_id: str, now_ms: int
) -> None:
    """By the password if there is one, and else by a recent sign-in. A guest has neither to show.

    The step's transaction then calls `store.require_same_password`.
    """
    if account.has_password:
        await passwords.confirm(password, account.password_hash, "password")
    elif not account.is_guest:
        require_recent_sign_in(session_id, now_ms)


def require_recent_sign_in(session_id: str, now_ms: int) -> None:
    if not recent_for_ms(session_id, now_ms):
        detail = f"Sign in again, and do this within {RECENT_MINUTES} minutes."
        raise Forbidden("recent_sign_in_needed", detail)


def recent_for_ms(session_id: str, now_ms: int) -> int:
    """For how much longer the session's sign-in counts as recent."""
    if not is_id(session_id):
        return 0
    return max(0, RECENT_MINUTES * 60_000 - abs(now_ms - made_at_ms(session_id)))
