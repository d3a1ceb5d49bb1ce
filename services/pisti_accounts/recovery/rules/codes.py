"""The codes that open an account, and the one that confirms an address."""

import hashlib
import hmac
from enum import StrEnum
from typing import Final, NamedTuple

from pisti_accounts.typed_codes import digest, written
from pisti_platform.calendar import HOUR_MS
from pisti_platform.refusals import Forbidden

# 120 bits, so a fast hash is enough to store it by.
LENGTH: Final = 24
MAIL_LINK_MS: Final = HOUR_MS
REPEAT_MS: Final = HOUR_MS


class Kind(StrEnum):
    STAFF_LINK = "staff_link"
    MAIL_LINK = "mail_link"
    # The recovery code, which the player keeps.
    KEPT = "code"
    CONFIRMATION = "confirmation"


OPENERS: Final = (Kind.STAFF_LINK, Kind.MAIL_LINK, Kind.KEPT)


class Code(NamedTuple):
    digest: str
    account_id: str
    kind: str
    made_at_ms: int
    expires_at_ms: int


def path_of(kind: Kind, code: str) -> str:
    """A browser does not send what follows `#`, so no proxy logs it."""
    return f"/confirm-email#{code}" if kind is Kind.CONFIRMATION else f"/reset#{code}"


def repeat_digest(typed: str, request_id: str) -> str:
    return hashlib.sha256(f"{digest(typed)} {request_id}".encode()).hexdigest()


def successor(typed: str, salt: str) -> str:
    """The recovery code that a reset gives. A repeat can give it again, though it is not stored."""
    return written(hmac.digest(salt.encode(), digest(typed).encode(), "sha256")[:LENGTH])


def does_not_open() -> Forbidden:
    """The same for a code that never was, so that it tells nothing of any account."""
    detail = "That code is wrong, has been used or has expired."
    return Forbidden("invalid_reset_code", detail, field="code")


def does_not_confirm() -> Forbidden:
    detail = "That link has been used, has expired, or was followed by a newer one."
    return Forbidden("invalid_email_code", detail, field="code")
