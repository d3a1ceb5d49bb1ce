"""A mail that waits to be sent: its kinds, how many there may be, and when it is tried again."""

import math
from collections.abc import Sequence
from enum import StrEnum
from typing import Final, NamedTuple

from pisti_platform.calendar import DAY_MS, HOUR_MS
from pisti_platform.refusals import Limited

# Also how long an address waits to be confirmed.
KEPT_MS: Final = DAY_MS
# A mail that one replica has taken is left alone by the others for this long.
LEASE_MS: Final = 120_000
RESETS_PER_HOUR: Final = 5
CONFIRMATIONS_PER_DAY: Final = 10
# A family may share an address.
ACCOUNTS_PER_ADDRESS: Final = 10

_FIRST_WAIT_MS: Final = 5000
_LONGEST_WAIT_MS: Final = 120_000


class Kind(StrEnum):
    CONFIRM = "confirm"
    RESET = "reset"
    RECOVERED = "recovered"
    ADDRESS_GONE = "address_gone"


class State(StrEnum):
    WAITING = "waiting"
    DELAYED = "delayed"
    SENT = "sent"
    FAILED = "failed"
    # Its link is used or void. The row stays, as it counts toward the limits.
    OVER = "over"


class Mail(NamedTuple):
    mail_id: str
    account_id: str
    kind: str
    address: str
    mailbox: str
    language: str
    at_ms: int
    due_at_ms: int | None
    state: str = State.WAITING
    attempts: int = 0

    def is_too_late(self, now_ms: int) -> bool:
        """A link that nobody waits for any more would only alarm."""
        return now_ms >= self.at_ms + (HOUR_MS if self.kind == Kind.RESET else KEPT_MS // 2)

    @property
    def wait_ms(self) -> int:
        return min(_FIRST_WAIT_MS << min(self.attempts - 1, 10), _LONGEST_WAIT_MS)


def require_room_to_confirm(earlier_ms: Sequence[int], now_ms: int) -> None:
    """Given when the last day's confirmations were asked for. It keeps us from being a spammer."""
    if len(earlier_ms) >= CONFIRMATIONS_PER_DAY:
        seconds = math.ceil((min(earlier_ms) + DAY_MS - now_ms) / 1000)
        detail = f"At most {CONFIRMATIONS_PER_DAY} confirmations are mailed in a day."
        raise Limited("rate_limited", detail, retry_after_seconds=seconds)
