"""A service's database whose shards lie on several servers.

Each part has the whole schema, and holds all that is stored under its shards' keys. Part 0, the
main database, also holds what belongs to no shard, such as the consumers' cursors.
"""

from collections.abc import Awaitable, Callable, Sequence
from typing import Concatenate

from sqlalchemy import Connection

from pisti_contracts.platform_pb2 import Envelope
from pisti_platform.ids import SHARDS
from pisti_platform.refusals import unavailable
from pisti_platform.storage.database import Database, P, T, Transaction


class FurtherPart(Database):
    """It counts as down until it is known to be the right database."""

    def __init__(self, unchecked: Database) -> None:
        super().__init__(unchecked.service)
        self.unchecked = unchecked
        self.is_admitted = False

    def limit_waits(self, seconds: float) -> None:
        self.unchecked.limit_waits(seconds)

    async def close(self) -> None:
        await self.unchecked.close()

    async def _write(self, unit: Callable[[Connection], T]) -> T:
        return await self._if_admitted(self.unchecked._write, unit)

    async def _read(self, unit: Callable[[Connection], T]) -> T:
        return await self._if_admitted(self.unchecked._read, unit)

    def _if_admitted(
        self,
        run: Callable[[Callable[[Connection], T]], Awaitable[T]],
        unit: Callable[[Connection], T],
    ) -> Awaitable[T]:
        if not self.is_admitted:
            raise unavailable("The database")
        return run(unit)


class SpreadDatabase(Database):
    """Its own reads and writes go to the main database."""

    def __init__(self, main: Database, further: Sequence[Database]) -> None:
        super().__init__(main.service)
        self.main = main
        self.further = [FurtherPart(one) for one in further]
        self._parts: Sequence[Database] = (main, *self.further)
        self._by_shard = [main] * SHARDS

    @property
    def parts(self) -> Sequence[Database]:
        return self._parts

    def part_of(self, shard: int) -> Database:
        return self._by_shard[shard % SHARDS]

    def place(self, part_by_shard: Sequence[int], parts_in_use: int) -> None:
        self._parts = (self.main, *self.further)[:parts_in_use]
        self._by_shard = [self._parts[number] for number in part_by_shard]

    async def write(
        self, work: Callable[Concatenate[Transaction, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self.main.write(work, *args, **kwargs)

    def on_emit(self, listener: Callable[[list[Envelope]], None]) -> None:
        for part in self.parts:
            part.on_emit(listener)

    def limit_waits(self, seconds: float) -> None:
        for part in self.parts:
            part.limit_waits(seconds)

    async def problem(self) -> str | None:
        """With a further part down, the service still serves the other shards."""
        return await self.main.problem()

    async def close(self) -> None:
        for part in (self.main, *self.further):
            await part.close()

    async def _write(self, unit: Callable[[Connection], T]) -> T:
        return await self.main._write(unit)

    async def _read(self, unit: Callable[[Connection], T]) -> T:
        return await self.main._read(unit)
