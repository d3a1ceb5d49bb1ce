"""The one way in for staff: a token and a role are checked, and the action goes in the trail."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Final

from pisti_contracts.staff_pb2 import StaffMember
from pisti_integrity.staff import audit_trail, rules, store
from pisti_integrity.staff.audit_trail import Deed
from pisti_platform.clock import Clock
from pisti_platform.password_rules import PasswordRule
from pisti_platform.passwords import Passwords
from pisti_platform.refusals import Forbidden, Refusal
from pisti_platform.storage.database import Database, Transaction

_PASSWORD_RULE: Final = PasswordRule(min_length=12, called="A staff password")


async def hash_new_password(
    passwords: Passwords, username: str, password: str, field: str = "password"
) -> str:
    _PASSWORD_RULE.check(password, field, username)
    return await passwords.hash(password)


class StaffAuth:
    def __init__(self, database: Database, clock: Clock) -> None:
        self.database = database
        self.clock = clock

    async def authorise(self, token: str, deed: Deed) -> StaffMember:
        """Returns once the action is on disk, so nothing is done or shown that the trail lacks."""
        await self.identify(token)  # A read, so that strangers never queue for the writer.
        member, refusal = await self.database.write(_admit, token, deed, self.clock.now_ms())
        if refusal:
            raise refusal
        return member

    async def identify(self, token: str) -> StaffMember:
        return await self.database.read(store.holder_of, token, self.clock.now_ms())

    async def note(self, staff: str, deed: Deed, refusal: str | None = None) -> None:
        await self.database.write(audit_trail.write, self.clock.now_ms(), staff, deed, refusal)

    @asynccontextmanager
    async def acting(
        self, token: str, action: str, subject: str = "", /, **detail: object
    ) -> AsyncIterator[StaffMember]:
        deed = audit_trail.deed(action, subject, **detail)
        member = await self.authorise(token, deed)
        try:
            yield member
        except Refusal as refusal:
            await self.note(member.username, deed, refusal.code)
            raise


def _admit(
    transaction: Transaction, token: str, deed: Deed, now_ms: int
) -> tuple[StaffMember, Forbidden | None]:
    member = store.holder_of(transaction, token, now_ms)
    refusal = rules.refusal_for(member, deed.action)
    if refusal or deed.action not in rules.UNRECORDED:
        code = refusal.code if refusal else None
        audit_trail.write(transaction, now_ms, member.username, deed, code)
    return member, refusal
