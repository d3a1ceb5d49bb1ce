"""Carries out each deletion that waits, once nothing holds it back."""

from pisti_accounts.privacy import store
from pisti_platform.clock import Clock
from pisti_platform.storage.database import Database


class Eraser:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def sweep(self) -> None:
        for account_id in await self._database.read(store.ready, self._clock.now_ms()):
            await self._database.write(store.carry_out, account_id, self._clock.now_ms())
