"""Those who join a pool together share one transaction, and so one turn at the pool's lock."""

from collections.abc import Callable
from functools import partial

from pisti_matchmaking.moment import Moment
from pisti_matchmaking.queue import store
from pisti_matchmaking.queue.rules.pairing import Pool
from pisti_matchmaking.queue.store import Join
from pisti_platform import deadlines
from pisti_platform.batcher import Batcher
from pisti_platform.refusals import Refusal
from pisti_platform.storage.database import Database


class Joining:
    def __init__(self, database: Database, now: Callable[[], Moment]) -> None:
        self._database = database
        self._now = now
        self._batchers: dict[Pool, Batcher[Join, None]] = {}

    async def join(self, pool: Pool, join: Join) -> None:
        if pool not in self._batchers:
            self._batchers[pool] = Batcher(partial(self._join_all, pool))
        await self._batchers[pool].ask(join)
        deadlines.allow_to_finish()

    async def _join_all(self, pool: Pool, joins: list[Join]) -> list[Refusal | None]:
        return await self._database.write(store.join, self._now(), pool, joins)
