"""What the accounts service must say of a player before they enter a tournament or hold one."""

from pisti_contracts.accounts_pb2 import GetAccountRequest
from pisti_contracts.interfaces import AccountsService, ProtectionService
from pisti_contracts.protection_pb2 import GetProtectionRequest, Protection
from pisti_contracts.tournaments_pb2 import TournamentTerms
from pisti_platform.admission_settings import members_only
from pisti_platform.refusals import Forbidden


class Eligibility:
    def __init__(self, accounts: AccountsService, protection: ProtectionService) -> None:
        self._accounts = accounts
        self._protection = protection

    async def require_welcome(self, account_id: str, terms: TournamentTerms) -> Protection:
        """Refuses a guest whom the site or the tournament keeps out."""
        answer = await self._protection.get_protection(GetProtectionRequest(account_id=account_id))
        if answer.full_account_needed:
            raise members_only()
        if terms.no_guests:
            await self._require_member(account_id, "This tournament is for full accounts only.")
        return answer.protection

    async def require_may_enter(self, account_id: str, terms: TournamentTerms) -> None:
        """Entry is free, but it is play for chips all the same."""
        guards = await self.require_welcome(account_id, terms)
        if until_ms := guards.excluded_until_ms:
            raise Forbidden("self_excluded", "You have excluded yourself.", until_ms=until_ms)
        if until_ms := guards.break_until_ms:
            raise Forbidden("on_break", "You are on a break.", until_ms=until_ms)

    async def require_may_hold(self, account_id: str) -> None:
        await self._require_member(account_id, "Holding a league night needs a full account.")
        await self.require_may_enter(account_id, TournamentTerms())

    async def _require_member(self, account_id: str, detail: str) -> None:
        found = await self._accounts.get_account(GetAccountRequest(account_id=account_id))
        if found.account.guest:
            raise Forbidden("guest_account", detail)
