"""How often a player may change their name, and which former name still signs in."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Final

from pisti_accounts.identity.rules.usernames import folded
from pisti_accounts.moment import Moment
from pisti_accounts.periods import written
from pisti_contracts.names_pb2 import FormerName, GetRenamingResponse
from pisti_platform.calendar import DAY_MS
from pisti_platform.refusals import Conflict, Forbidden, Invalid

_WINDOW_MS: Final = 30 * DAY_MS

# An account's former names, newest first.
History = Sequence[FormerName]


def allowance(history: History, moment: Moment) -> GetRenamingResponse:
    """A change that staff made does not count."""
    limit = moment.settings.renames_per_month
    free_at_ms = [one.until_ms + _WINDOW_MS for one in history if not one.by_staff]
    counted = [at_ms for at_ms in free_at_ms if at_ms > moment.now_ms]
    return GetRenamingResponse(
        limit=limit,
        left=max(0, limit - len(counted)),
        next_at_ms=counted[limit - 1] if 0 < limit <= len(counted) else None,
        hold_days=moment.settings.name_hold_days,
    )


def require_allowance(history: History, moment: Moment) -> None:
    allowed = allowance(history, moment)
    if not allowed.limit:
        raise Forbidden("renaming_off", "On this site, only staff can change a name.")
    if not allowed.left:
        detail = f"You can change your name again from {written(allowed.next_at_ms)}."
        raise Conflict("renamed_too_often", detail, until_ms=allowed.next_at_ms)


def require_not_the_password(name: str, password: str) -> None:
    if folded(name) == folded(password.strip()):
        detail = "That name would show your password to everybody."
        raise Invalid("name_is_password", detail, field="username")


def still_signing_in(history: History) -> list[str]:
    """A player whom staff renamed may not know their new name, until they choose one themselves."""
    return [one.name for one in takewhile(lambda one: one.by_staff, history)]


def signs_in(history: History, typed: str) -> bool:
    return folded(typed) in map(folded, still_signing_in(history))
