"""What a password may be. It is apart from the hashing, so that pure rules can use it."""

import unicodedata
from typing import Final, NamedTuple

from pisti_platform.refusals import Invalid

MAX_LENGTH: Final = 1024


class PasswordRule(NamedTuple):
    min_length: int
    # How a refusal names it.
    called: str = "A password"

    def check(self, password: str, field: str) -> None:
        if not self.min_length <= len(normalised(password)) <= MAX_LENGTH:
            detail = f"{self.called} has {self.min_length} to {MAX_LENGTH} characters."
            raise Invalid("weak_password", detail, field=field)


def normalised(password: str) -> str:
    """Keyboards send ş as one character or as two."""
    return unicodedata.normalize("NFC", password)
