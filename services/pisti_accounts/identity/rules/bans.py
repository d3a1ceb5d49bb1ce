"""Bans: what staff may order, when a ban holds, and what a banned player is told."""

from typing import Final, NamedTuple

from pisti_accounts.periods import written
from pisti_contracts.privacy_pb2 import Ban
from pisti_platform.calendar import DAY_MS, HOUR_MS
from pisti_platform.refusals import Forbidden, invalid_field

MAX_REASON_LENGTH: Final = 500
MAX_HOURS: Final = 100 * 365 * 24
# A guest has no way back in but the token, so it stays good for this long after a ban.
GUESTS_RETURN_MS: Final = 30 * DAY_MS


class Order(NamedTuple):
    key: str
    account_id: str
    # None to lift a ban.
    reason: str | None = None
    # None for good.
    hours: int | None = None


def read_reason(text: str) -> str:
    reason = " ".join(text.split())
    if not (0 < len(reason) <= MAX_REASON_LENGTH and reason.isprintable()):
        raise invalid_field("reason", f"must have 1 to {MAX_REASON_LENGTH} printable characters")
    return reason


def end_of(at_ms: int, hours: int | None) -> int | None:
    return at_ms + hours * HOUR_MS if hours else None


def require_none(ban: Ban | None) -> None:
    if ban:
        raise refusal(ban)


def refusal(ban: Ban) -> Forbidden:
    until_ms = ban.until_ms or None
    how_long = f"until {written(until_ms)}" if until_ms else "for good"
    detail = f"This account is banned {how_long}: {ban.reason}"
    return Forbidden("account_banned", detail, reason=ban.reason, until_ms=until_ms)


def holds(ban: Ban, at_ms: int) -> bool:
    return not ban.HasField("lifted_at_ms") and (not ban.until_ms or at_ms < ban.until_ms)
