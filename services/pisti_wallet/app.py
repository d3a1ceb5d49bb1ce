"""Wires the wallet service."""

from contextlib import suppress
from functools import partial
from typing import Final

from pisti_contracts.interfaces import AccountsService, WalletService
from pisti_platform.refusals import Unavailable
from pisti_platform.runtime import Runtime
from pisti_wallet import consumers, metrics
from pisti_wallet.api import WalletApi
from pisti_wallet.feed import history
from pisti_wallet.settings import WalletSettings
from pisti_wallet.stakes import overdue

_SWEEP_MS: Final = 15_000


async def start(runtime: Runtime) -> None:
    settings, clock = runtime.settings(WalletSettings), runtime.clock
    database = await runtime.database("wallet")
    accounts = runtime.client(AccountsService)
    runtime.serve(WalletService, WalletApi(database, accounts, settings, clock))
    runtime.bus.consume(consumers.bookings(database, settings, clock))
    runtime.bus.consume(consumers.orders(database, settings, clock))
    with suppress(Unavailable):
        await metrics.refresh(database)
    runtime.every(_SWEEP_MS, lambda: overdue.report(database, settings, clock))
    runtime.every(_SWEEP_MS, lambda: metrics.refresh(database))
    runtime.tasks.keep_running("ledger history", partial(history.keep_publishing, database, clock))
