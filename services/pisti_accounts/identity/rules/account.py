"""An account, as the service keeps it."""

from datetime import date
from typing import NamedTuple


class Account(NamedTuple):
    account_id: str
    username: str
    terms_version: int
    terms_accepted_at_ms: int
    created_at_ms: int
    password_hash: str | None = None
    birth_date: date | None = None
    gender: str | None = None
    vip_until_ms: int = 0
    xp: int = 0
    frame: str | None = None
    card_back: str | None = None
    password_change_hash: str | None = None
    # Made through the identity provider. Whatever sets a password must clear it.
    passwordless: bool = False
    avatar: str | None = None
    profile_hidden: bool = False
    refuses_onlookers: bool = False

    @property
    def is_guest(self) -> bool:
        return self.password_hash is None

    @property
    def has_password(self) -> bool:
        return not (self.is_guest or self.passwordless)

    def is_vip(self, now_ms: int) -> bool:
        return now_ms < self.vip_until_ms
