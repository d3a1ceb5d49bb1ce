"""Seals each match just after the commit that ends it, so that no play waits for that.

It publishes MatchSealed and packs the log. `LateSeals` and `Upkeep` bring it what a crash or an
earlier release has left undone.
"""

import asyncio
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from typing import Final

import structlog
from sqlalchemy.exc import DatabaseError

from pisti_contracts.platform_pb2 import Envelope
from pisti_contracts.table_pb2 import TableClosed
from pisti_matchlog.examination import is_over
from pisti_matchlog.seal import seal_of
from pisti_platform.bus.consumer import outlast_outages
from pisti_platform.clock import Clock
from pisti_platform.refusals import Unavailable
from pisti_platform.storage.database import Database, Transaction
from pisti_table.hosting.lease_store import has_old_replica
from pisti_table.log import sealed, store
from pisti_table.log.sealed import Sealing

log = structlog.get_logger()

MATCHES_A_COMMIT: Final = 10
# A replica that has lost its lease may be only cut off, and come back.
_OLD_REPLICA_MS: Final = 300_000
_CLOSED: Final = TableClosed.DESCRIPTOR.full_name


class Sealer:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._closed: deque[bytes] = deque()
        self._has_work = asyncio.Event()
        self._turn = asyncio.Lock()
        self._may_pack_from_ms = clock.steady_ms()

    def hear(self, events: Iterable[Envelope]) -> None:
        self._closed.extend(event.payload for event in events if event.type == _CLOSED)
        if self._closed:
            self._has_work.set()

    async def keep_sealing(self) -> None:
        while True:
            await self._has_work.wait()
            await outlast_outages(self._clock, self._seal_waiting)
            self._has_work.clear()

    async def finish(self) -> None:
        """So that the feed of a stopped server lacks no match."""
        with suppress(Unavailable):
            await self._seal_waiting()

    async def _seal_waiting(self) -> None:
        async with self._turn:
            while batch := list(islice(self._closed, MATCHES_A_COMMIT)):
                try:
                    await self.seal([TableClosed.FromString(one) for one in batch])
                except Unavailable:
                    raise
                except Exception as error:
                    # Only the type: the message can name a card.
                    log.warning("seals are put off", error=type(error).__name__)
                for _ in batch:
                    self._closed.popleft()

    async def seal(self, closed: Sequence[TableClosed]) -> None:
        may_pack = await self.may_pack()
        made = []
        for one in closed:  # A read for each, so that plays get their turn in between.
            try:
                made.append(await self._database.read(_sealing, one, may_pack))
            except DatabaseError:  # Its rows cannot even be fetched. An outage is raised otherwise.
                event = None if one.outcome.void_reason else seal_of(one.spec, one.outcome, [])
                made.append(Sealing(one.spec.table_id, event))
        for table_id, event, *_ in made:
            if event is not None and not event.record:
                log.error("a match with a damaged log is sealed with no record", table_id=table_id)
        await self.write(made)

    async def write(self, made: Iterable[Sealing]) -> None:
        if due := [one for one in made if one.event is not None or one.packed]:
            await self._database.write(sealed.write, due, self._clock.now_ms())

    async def may_pack(self) -> bool:
        """Not beside a replica of an earlier release, which could not read or relay the result."""
        if await self._database.read(has_old_replica):
            self._may_pack_from_ms = self._clock.steady_ms() + _OLD_REPLICA_MS
        return self._clock.steady_ms() >= self._may_pack_from_ms


def _sealing(transaction: Transaction, closed: TableClosed, may_pack: bool) -> Sealing:
    table_id = closed.spec.table_id
    entries, has_ended = store.read_match(transaction, table_id)
    # An event alone is not enough to give away a log's seeds.
    if not is_over(entries, has_ended=has_ended):
        return Sealing(table_id, None)
    event = None if closed.outcome.void_reason else seal_of(closed.spec, closed.outcome, entries)
    return sealed.sealing_of(table_id, entries, event) if may_pack else Sealing(table_id, event)
