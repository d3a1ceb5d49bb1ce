"""WalletService: the gRPC calls for balances, statements, the daily bonus and grants."""

import asyncio
from contextlib import suppress
from typing import Final

from pisti_contracts import wallet_pb2 as pb
from pisti_contracts.accounts_pb2 import GetAccountRequest
from pisti_contracts.interfaces import AccountsService
from pisti_platform import deadlines
from pisti_platform.clock import Clock
from pisti_platform.ids import is_id
from pisti_platform.paging import Paging
from pisti_platform.refusals import Conflict, Forbidden, NotFound, Unavailable, invalid_field
from pisti_platform.storage.database import Database, Transaction
from pisti_wallet.grants import reversals
from pisti_wallet.grants import rules as grants
from pisti_wallet.ledger import balances, statements
from pisti_wallet.ledger import store as ledger_store
from pisti_wallet.ledger.rules import Posting, Purse, Record
from pisti_wallet.settings import WalletSettings
from pisti_wallet.stakes import rules as stakes

_PAGING: Final = Paging(default_limit=50, max_limit=200)
_MOST_BALANCES: Final = 1000
_WAIT_FOR_ACCOUNTS_SECONDS: Final = 1


class WalletApi:
    def __init__(
        self, database: Database, accounts: AccountsService, settings: WalletSettings, clock: Clock
    ) -> None:
        self._database = database
        self._accounts = accounts
        self._settings = settings
        self._clock = clock

    async def get_balance(self, request: pb.GetBalanceRequest) -> pb.GetBalanceResponse:
        await self._fill_in_account_id(request)
        account_id = grants.checked_id(request.account_id)
        welcome = grants.welcome(account_id, self._settings.welcome_chips)

        def look(transaction: Transaction) -> tuple[Record | None, Purse]:
            paid = ledger_store.gift_record(transaction, welcome.key)
            return paid, ledger_store.purse_of(transaction, account_id)

        is_welcomed, purse = await self._database.read(look)
        if not is_welcomed:
            with suppress(NotFound):
                await self._pay_welcome(account_id, is_for_show=True)
            purse = await self._database.read(ledger_store.purse_of, account_id)
        return pb.GetBalanceResponse(balance=purse.balance, held=purse.held)

    async def get_balances(self, request: pb.GetBalancesRequest) -> pb.GetBalancesResponse:
        if len(request.account_ids) > _MOST_BALANCES:
            raise invalid_field("account_ids", f"may have at most {_MOST_BALANCES} items")
        account_ids = [grants.checked_id(one, "account_ids") for one in request.account_ids]
        keys = [grants.welcome(one, self._settings.welcome_chips).key for one in account_ids]
        welcomed = await self._database.read(balances.of_those_paid, keys)

        async def ask(account_id: str) -> tuple[str, pb.GetBalanceResponse]:
            return account_id, await self.get_balance(pb.GetBalanceRequest(account_id=account_id))

        newcomers = [one for one in dict.fromkeys(account_ids) if one not in welcomed]
        found = welcomed | dict(await asyncio.gather(*map(ask, newcomers)))
        return pb.GetBalancesResponse(balances=[found[one] for one in account_ids])

    async def get_statement(self, request: pb.GetStatementRequest) -> pb.GetStatementResponse:
        account_id = grants.checked_id(request.account_id)
        limit = _PAGING.limit(request.limit)
        if request.before < 0:
            raise invalid_field("before", "must be a line's number")
        with suppress(NotFound):
            await self._welcome(account_id, is_for_show=True)
        return statements.page(
            await self._database.read(ledger_store.statement, account_id, request.before, limit)
        )

    async def get_payout(self, request: pb.GetPayoutRequest) -> pb.GetPayoutResponse:
        account_id, table_id = grants.checked_id(request.account_id), request.table_id
        keys = stakes.keys_of(table_id) if is_id(table_id) else []
        return statements.payout(
            await self._database.read(ledger_store.records_under, keys), account_id
        )

    async def get_table_ledger(
        self, request: pb.GetTableLedgerRequest
    ) -> pb.GetTableLedgerResponse:
        table_id = grants.checked_id(request.table_id, "table_id")
        return await self._database.read(statements.table_ledger, table_id)

    async def get_daily_bonus(self, request: pb.GetDailyBonusRequest) -> pb.GetDailyBonusResponse:
        account_id, now_ms = grants.checked_id(request.account_id), self._clock.now_ms()
        amount = self._settings.daily_bonus_chips
        is_claimed = await self._paid(grants.daily_bonus(account_id, amount, now_ms))
        available = (
            amount > 0 and not is_claimed and await self._welcome(account_id, is_for_show=True)
        )
        return pb.GetDailyBonusResponse(
            bonus=pb.DailyBonus(
                amount=amount, available=available, next_at_ms=grants.next_bonus_ms(now_ms)
            )
        )

    async def claim_daily_bonus(
        self, request: pb.ClaimDailyBonusRequest
    ) -> pb.ClaimDailyBonusResponse:
        account_id, now_ms = grants.checked_id(request.account_id), self._clock.now_ms()
        if not self._settings.daily_bonus_chips:
            raise Forbidden("no_daily_bonus", "There is no daily bonus here.")
        if not await self._welcome(account_id):
            raise Forbidden("guest_account", "Make a full account to claim the daily bonus.")
        bonus = grants.daily_bonus(account_id, self._settings.daily_bonus_chips, now_ms)
        record, is_new = await self._database.write(ledger_store.post_gift, bonus, now_ms)
        next_at_ms = grants.next_bonus_ms(now_ms)
        if not is_new:
            raise Conflict("bonus_claimed", "You have had today's bonus.", next_at_ms=next_at_ms)
        return pb.ClaimDailyBonusResponse(line=statements.line(record), next_at_ms=next_at_ms)

    async def grant(self, request: pb.GrantRequest) -> pb.GrantResponse:
        try:
            await self._fill_in_account_id(request)
        except NotFound:
            # The link may have gone since the first try, and a store must not take it as unpaid.
            key = grants.grant_key(grants.checked_key(request.key))
            if not (paid := await self._database.read(ledger_store.gift_record, key)):
                raise
            request.account_id = paid.account
        grant = grants.grant(request)
        given = grant.entries[0]
        # The key comes first, so that a repeat succeeds even after the account is gone.
        if not (record := await self._paid(grant)):
            await self._accounts.get_account(GetAccountRequest(account_id=given.account))
            await self._welcome(given.account)
            record = await self._database.write(
                reversals.pay_unless_cancelled, grant, self._clock.now_ms()
            )
        if not grants.is_same(grant, record):
            raise Conflict("key_reused", "That key was used for a different grant.", field="key")
        return pb.GrantResponse(line=statements.line(record))

    async def reverse_grant(self, request: pb.ReverseGrantRequest) -> pb.ReverseGrantResponse:
        return await self._database.write(reversals.reverse, request, self._clock.now_ms())

    async def _fill_in_account_id(self, request: pb.GetBalanceRequest | pb.GrantRequest) -> None:
        if request.outside_id:
            named = GetAccountRequest(account_id=request.account_id, outside_id=request.outside_id)
            request.account_id = (await self._accounts.get_account(named)).account.account_id
            request.outside_id = ""

    async def _paid(self, gift: Posting) -> Record | None:
        return await self._database.read(ledger_store.gift_record, gift.key)

    async def _welcome(self, account_id: str, *, is_for_show: bool = False) -> bool:
        """Whether it is a full account. If its event is still on the way, pays the grant now."""
        welcome = grants.welcome(account_id, self._settings.welcome_chips)
        if await self._paid(welcome):
            return True
        return await self._pay_welcome(account_id, is_for_show=is_for_show)

    async def _pay_welcome(self, account_id: str, *, is_for_show: bool) -> bool:
        """For an account that has had no welcome grant. Gives whether it is a full one."""
        # A guest may have signed up just now. If accounts cannot say, what we have heard is shown.
        if is_for_show and await self._database.read(ledger_store.has_heard_of, account_id):
            is_full = False
            seconds = min(_WAIT_FOR_ACCOUNTS_SECONDS, deadlines.seconds_until() / 2)
            with suppress(Unavailable), deadlines.within(seconds):
                is_full = await self._is_full(account_id)
        else:
            is_full = await self._is_full(account_id)
        if is_full:
            welcome = grants.welcome(account_id, self._settings.welcome_chips)
            await self._database.write(ledger_store.post, [welcome], self._clock.now_ms())
        return is_full

    async def _is_full(self, account_id: str) -> bool:
        found = await self._accounts.get_account(GetAccountRequest(account_id=account_id))
        return not found.account.guest
