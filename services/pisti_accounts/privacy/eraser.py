"""Carries out each deletion once nothing holds it back."""

from pisti_accounts.privacy import store
from pisti_accounts.privacy.store import Deletion
from pisti_contracts.accounts_pb2 import SessionEnded
from pisti_contracts.interfaces import WalletService
from pisti_contracts.wallet_pb2 import GetBalanceRequest
from pisti_platform.clock import Clock
from pisti_platform.storage.database import Database


class Eraser:
    def __init__(self, database: Database, wallet: WalletService, clock: Clock) -> None:
        self._database = database
        self._wallet = wallet
        self._clock = clock

    async def sweep(self) -> None:
        for deletion in await self._database.read(store.not_excluded, self._clock.now_ms()):
            await self.attempt(deletion)

    async def attempt(self, deletion: Deletion) -> list[SessionEnded] | None:
        """Gives the sessions that it ended, or None if the deletion has to wait."""
        # In this order: a pending deletion admits no new stake, so once the wallet has answered
        # for every reservation, what it holds can only fall.
        now_ms = self._clock.now_ms()
        if not await self._database.read(store.waits_only_for_wallet, deletion, now_ms):
            return None
        if (await self._wallet.get_balance(GetBalanceRequest(account_id=deletion.account_id))).held:
            return None
        return await self._database.write(store.carry_out, deletion, self._clock.now_ms())
