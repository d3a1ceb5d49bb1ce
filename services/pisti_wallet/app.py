"""Wires the wallet service."""

from contextlib import suppress
from typing import Final

from pisti_contracts.interfaces import AccountsService, ProtectionService, WalletService
from pisti_platform.refusals import Unavailable
from pisti_platform.runtime import Runtime
from pisti_table_link.interface import Tables
from pisti_wallet import consumers, metrics
from pisti_wallet.api import WalletApi
from pisti_wallet.settings import WalletSettings
from pisti_wallet.stakes.saga import Staking

_SWEEP_MS: Final = 15_000


async def start(runtime: Runtime) -> None:
    settings, clock = runtime.settings(WalletSettings), runtime.clock
    database = await runtime.database("wallet")
    accounts, protection = runtime.client(AccountsService), runtime.client(ProtectionService)
    staking = Staking(database, protection, runtime.client(Tables), settings, clock)
    runtime.serve(WalletService, WalletApi(database, accounts, settings, clock))
    runtime.bus.consume(consumers.consumer(database, staking, settings, clock))
    runtime.bus.consume(consumers.orders(database, clock))
    with suppress(Unavailable):
        await metrics.refresh(database)
    runtime.every(_SWEEP_MS, staking.check_old_holds)
    runtime.every(_SWEEP_MS, lambda: metrics.refresh(database))
