"""What a push service's answer means."""

from enum import StrEnum
from http import HTTPStatus
from typing import Final

_FIRST_WAIT_MS: Final = 2000
_LONGEST_WAIT_MS: Final = 120_000


class Outcome(StrEnum):
    SENT = "sent"
    # The device has no such subscription any more.
    GONE = "gone"
    # It was surely not taken, so it is tried again.
    PUT_OFF = "put_off"
    REFUSED = "refused"
    # It may have been taken, so it is not tried again.
    UNANSWERED = "unanswered"
    # The operator has stopped naming its host.
    NOT_ALLOWED = "not_allowed"


def outcome_of(status: int) -> Outcome:
    if status // 100 == 2:
        return Outcome.SENT
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return Outcome.GONE
    if status == HTTPStatus.TOO_MANY_REQUESTS or status // 100 == 5:
        return Outcome.PUT_OFF
    return Outcome.REFUSED


def wait_ms(attempts: int, asked_ms: int) -> int:
    """After so many attempts. It is never less than the service asked for."""
    return max(asked_ms, min(_FIRST_WAIT_MS << min(attempts - 1, 16), _LONGEST_WAIT_MS))
