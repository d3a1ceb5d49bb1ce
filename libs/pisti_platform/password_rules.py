"""What a password may be. It is apart from the hashing, so that pure rules can use it."""

import unicodedata
from typing import Final, NamedTuple

from pisti_platform.common_passwords import is_common, plain
from pisti_platform.refusals import Invalid

MAX_LENGTH: Final = 1024


class PasswordRule(NamedTuple):
    min_length: int
    # How a refusal names it.
    called: str = "A password"

    def check(self, password: str, field: str, *usernames: str) -> None:
        """For a new password. One that was set earlier still signs in."""
        if not self.min_length <= len(normalised(password)) <= MAX_LENGTH:
            detail = f"{self.called} has {self.min_length} to {MAX_LENGTH} characters."
            raise Invalid("weak_password", detail, field=field)
        if plain(password) in map(plain, usernames):
            detail = f"{self.called} may not be the username. Choose another."
            raise Invalid("weak_password", detail, field=field, fault="same_as_name")
        if is_common(password):
            detail = (
                "That password is among the commonest, which are guessed first. Choose another."
            )
            raise Invalid("weak_password", detail, field=field, fault="common")


def normalised(password: str) -> str:
    """Keyboards send ş as one character or as two."""
    return unicodedata.normalize("NFC", password)
