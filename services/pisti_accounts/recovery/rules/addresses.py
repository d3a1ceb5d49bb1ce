"""A player's e-mail address."""

import hashlib
from typing import Final, NamedTuple

from pisti_platform.refusals import Invalid

_MAX_LENGTH: Final = 254


class Address(NamedTuple):
    shown: str
    # With its domain in ASCII.
    on_the_wire: str

    @property
    def mailbox(self) -> str:
        """The same for every way of typing it. As a digest, it keeps no stranger's address."""
        return hashlib.sha256(self.on_the_wire.lower().encode()).hexdigest()


class Recipient(NamedTuple):
    account_id: str
    address: str
    mailbox: str
    language: str


def read_address(typed: str) -> Address:
    import email_validator  # Not at the top, as many installations send no mail.

    if len(text := typed.strip()) > _MAX_LENGTH:
        raise _invalid(f"An e-mail address has at most {_MAX_LENGTH} characters.")
    # In a header it begins an encoded word, which would be read as another address.
    if "=?" in text:
        raise _invalid("An e-mail address may not hold =?.")
    try:
        valid = email_validator.validate_email(
            text, allow_smtputf8=False, check_deliverability=False, test_environment=True
        )
    except email_validator.EmailNotValidError as error:
        raise _invalid(str(error)) from None
    assert valid.ascii_email
    return Address(valid.normalized, valid.ascii_email)


def _invalid(why: str) -> Invalid:
    return Invalid("invalid_email", why, field="email")
