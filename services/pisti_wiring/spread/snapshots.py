"""Snapshots of several servers that show one moment, for a backup."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Final, cast

from sqlalchemy import text

from pisti_platform.settings import CannotStart
from pisti_platform.storage.database import Database, Transaction
from pisti_platform.storage.postgres import Held, PostgresDatabase
from pisti_platform.storage.spread import FurtherPart
from pisti_wiring.spread import layout, membership

# Commits queue behind the lock, so it gives up before their replicas would.
_BRIEFLY: Final = text("SET LOCAL lock_timeout = '2s'")
_NO_EVENTS: Final = text("LOCK TABLE outbox_heads IN EXCLUSIVE MODE")


@asynccontextmanager
async def of_one_moment(database: Database) -> AsyncIterator[list[Held]]:
    """One for each part. Others learn of a part only by its events, which wait for an instant."""
    servers = [
        cast(PostgresDatabase, part.unchecked if isinstance(part, FurtherPart) else part)
        for part in database.parts
    ]
    async with AsyncExitStack() as reading:
        # Or a shard could be in two of the snapshots, or in none.
        guard = await reading.enter_async_context(servers[0].held_open())
        await guard.run(layout.keep_from_moving, False)
        snapshots = [await reading.enter_async_context(one.held_open()) for one in servers]
        async with AsyncExitStack() as holding:
            for holder in [await holding.enter_async_context(s.held_open()) for s in servers[1:]]:
                await holder.run(_hold_back_events)
            # A snapshot begins with its first query.
            for snapshot in snapshots:
                await snapshot.run(layout.read)
        membership.require_settled(found := await snapshots[0].run(layout.read))
        if found.parts_in_use != len(servers):
            raise CannotStart("the table logs were moved just now; try again")
        yield snapshots


def _hold_back_events(transaction: Transaction) -> None:
    transaction.execute(_BRIEFLY)
    transaction.execute(_NO_EVENTS)
