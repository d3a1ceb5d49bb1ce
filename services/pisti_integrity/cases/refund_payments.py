"""Has the wallet pay the refunds that support has promised. The grant's key makes a repeat safe."""

from contextlib import suppress

from pisti_contracts.cases_pb2 import Refund
from pisti_contracts.interfaces import WalletService
from pisti_contracts.wallet_pb2 import GrantRequest
from pisti_integrity.cases import remedies
from pisti_integrity.time_limits import within
from pisti_platform.clock import Clock
from pisti_platform.refusals import Conflict, Invalid, NotFound, Refusal, unavailable
from pisti_platform.storage.database import Database


class RefundPayments:
    def __init__(
        self, database: Database, wallet: WalletService, clock: Clock, wait_seconds: float
    ) -> None:
        self._database = database
        self._wallet = wallet
        self._clock = clock
        self._wait_seconds = wait_seconds

    async def pay(self, table_id: str, refund: Refund) -> None:
        account_id = refund.account_id
        grant = GrantRequest(
            key=f"refund/{table_id}/{account_id}",
            account_id=account_id,
            amount=refund.amount,
            note=f"İade / refund: {table_id}",
        )
        try:
            await within(self._clock, self._wait_seconds, self._wallet.grant(grant))
        except TimeoutError:
            raise unavailable("The wallet service") from None
        except (Conflict, Invalid, NotFound):
            await self._database.write(remedies.drop_unpaid, table_id, account_id)
            raise
        await self._database.write(remedies.mark_paid, table_id, account_id)

    async def pay_overdue(self) -> None:
        for table_id, refund in await self._database.read(remedies.unpaid):
            with suppress(Refusal):
                await self.pay(table_id, refund)
