"""Keeps out unknown, deleted and banned accounts, which a studio's own gateway may send us.

What we have heard can lag, so accounts has the last word on a refusal. A player in good standing
needs no call, and can play while that service is down.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Final

from pisti_contracts.interfaces import ProtectionService
from pisti_contracts.protection_pb2 import CheckStakeRequest, GetProtectionRequest, Stake
from pisti_matchmaking import lookups
from pisti_matchmaking.players import store
from pisti_platform.admission_settings import AdmissionSettings, members_only
from pisti_platform.ids import is_id
from pisti_platform.refusals import Forbidden, NotFound, invalid_field
from pisti_platform.storage.database import Database

_MOST_ACCOUNTS: Final = 1000


class Gate:
    def __init__(
        self, database: Database, protection: ProtectionService, settings: AdmissionSettings
    ) -> None:
        self._database = database
        self._standings = lookups.by_id(database, store.among)
        self._protection = protection
        self._keeps_guests_apart = settings.keeps_guests_apart

    async def admit(self, account_id: str) -> None:
        require_account_id(account_id)
        standing = await self._standings.ask(account_id)
        if standing and standing.may_play:
            return
        if standing and standing.is_deleted:
            raise _not_found()
        try:
            # It names a missing account or a ban before any condition that concerns only stakes.
            await self._protection.check_stake(
                CheckStakeRequest(stake=Stake(account_id=account_id))
            )
        except Forbidden as refusal:
            if refusal.code == "account_banned":
                raise

    async def admit_among_people(self, account_id: str) -> None:
        """For all but practice. The operator may ask for a full account."""
        await self.admit(account_id)
        # A full account never becomes a guest, so accounts is asked once at most.
        if self._keeps_guests_apart and not await self._database.read(
            store.is_known_member, account_id
        ):
            request = GetProtectionRequest(account_id=account_id)
            if (await self._protection.get_protection(request)).full_account_needed:
                raise members_only()
            await self._database.write(store.note_member, account_id)

    async def admits(self, account_id: str) -> bool:
        try:
            await self.admit_among_people(account_id)
        except (Forbidden, NotFound):
            return False
        return True

    async def require_existed(self, account_id: str) -> None:
        if await self._standings.ask(account_id) is None:
            with suppress(Forbidden):
                await self.admit(account_id)


def require_account_id(account_id: str) -> None:
    if not is_id(account_id):
        raise _not_found()


def ids_among(field: str, account_ids: Sequence[str]) -> list[str]:
    if len(account_ids) > _MOST_ACCOUNTS:
        raise invalid_field(field, f"may have at most {_MOST_ACCOUNTS} items")
    return list(filter(is_id, account_ids))


def check_session_id(session_id: str) -> None:
    if session_id and not is_id(session_id):
        raise invalid_field("session_id", "must be the id of a session of the accounts service")


def _not_found() -> NotFound:
    return NotFound("account_not_found", "No account has that id.")
