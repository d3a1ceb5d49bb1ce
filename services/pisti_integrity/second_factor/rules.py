"""Which code is right at a given time (RFC 6238), and how long wrong ones make a member wait."""

import hmac
import unicodedata
from typing import Final

from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP

SECRET_BYTES: Final = 20

_STEP_SECONDS: Final = 30
_DIGITS: Final = 6
_FREE_TRIES: Final = 5
_FIRST_WAIT_MS: Final = 60_000
# The longest wait is then 64 minutes.
_MOST_DOUBLINGS: Final = 6


def step_of(secret: bytes, typed: str, now_ms: int, last_step: int) -> int | None:
    """The time step that a code is of. A phone may be one step off, and no step counts twice."""
    code = "".join(unicodedata.normalize("NFKC", typed).replace("-", " ").split()).encode()
    now = now_ms // 1000 // _STEP_SECONDS
    # The latest first: should two steps share a code, both are then spent.
    for step in range(now + 1, max(now - 2, last_step), -1):
        if hmac.compare_digest(_totp(secret).generate(step * _STEP_SECONDS), code):
            return step
    return None


def wait_ms(wrong_in_a_row: int) -> int:
    if wrong_in_a_row < _FREE_TRIES:
        return 0
    return _FIRST_WAIT_MS << min(wrong_in_a_row - _FREE_TRIES, _MOST_DOUBLINGS)


def uri_for_app(secret: bytes, username: str, site_name: str) -> str:
    # Apps part the site from the name at a colon, and a slash would end the label.
    issuer = " ".join(site_name.replace(":", " ").replace("/", " ").split())
    # The library writes a space in the query as +, which some apps show as it is.
    return _totp(secret).get_provisioning_uri(username, issuer).replace("+", "%20")


def _totp(secret: bytes) -> TOTP:
    """With the parameters that every app understands."""
    return TOTP(secret, _DIGITS, SHA1(), _STEP_SECONDS)
