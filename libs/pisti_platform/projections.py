"""A projection is declared once, and that gives both its audit and its rebuild.

A service lists its own in `PROJECTIONS`, in its module `rebuild`, and its audit passes that list to
`projection_faults`. Both run while the service does.
"""

from collections.abc import (
    AsyncIterator,
    Awaitable,
    Callable,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
)
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from pisti_platform.auditing.scopes import (
    Scope,
)
from pisti_platform.auditing.slice import Slice
from pisti_platform.auditing.slicing import faults_in, slices
from pisti_platform.inspection import Inspection
from pisti_platform.storage.database import Database, Transaction

K = TypeVar("K", bound=str | tuple[Any, ...])
S = TypeVar("S")
T = TypeVar("T")
V = TypeVar("V")

# Is given what is done, and the total.
Progress = Callable[[int, int], None]


class Entry(NamedTuple, Generic[K, V]):
    key: K
    stored: V
    # What the events add up to.
    due: V


@dataclass(frozen=True)
class Projection(Generic[S, K, V]):
    # The rows and events that `read` and `compare` may see, a slice at a time.
    scope: Scope
    # Reads a slice of the snapshot.
    read: Callable[[Transaction], S]
    # Sets the snapshot beside the events that had been heard by then.
    compare: Callable[[S, Slice], Awaitable[Iterable[Entry[K, V]]]]
    # Words an entry that differs, for the audit.
    describe: Callable[[Entry[K, V]], list[str]]
    # Puts an entry right. It must keep whatever the service has written since the snapshot.
    mend: Callable[[Transaction, Entry[K, V]], None]
    # For rows that also hold what cannot be compared.
    mends_every_entry: bool = False
    # The consumer that keeps it, unless that has the service's name.
    consumer: str | None = None
    # For rows that lie with their shard, and not in the main database.
    shard_of: Callable[[K], int] | None = None

    async def faults(self, inspection: Inspection) -> list[str]:
        return [fault async for fault in projection_faults(inspection, {"": self})]

    async def faults_of(self, part: Slice) -> AsyncIterator[str]:
        for entry in await self.entries(part):
            for fault in self.describe(entry) if entry.stored != entry.due else ():
                yield fault

    async def __call__(self, inspection: Inspection, progress: Progress) -> None:
        """Rebuilds it. The total that `progress` is given grows from slice to slice."""
        mended = 0
        async for part in slices(inspection, self.scope, self.consumer):
            entries = await self.entries(part)
            to_mend = [one for one in entries if self.mends_every_entry or one.stored != one.due]
            for step in in_steps(to_mend, progress, after=mended):
                for database in inspection.database.parts:
                    if its := [one for one in step if self._place(inspection, one) is database]:
                        await database.write(self._mend_all, its)
            mended += len(to_mend)

    async def entries(self, part: Slice) -> list[Entry[K, V]]:
        """In the order of their keys, so that rows are locked in one order."""
        return sorted(await self.compare(part.read(self.read), part), key=lambda one: one.key)

    def _place(self, inspection: Inspection, entry: Entry[K, V]) -> Database:
        database = inspection.database
        return database.part_of(self.shard_of(entry.key)) if self.shard_of else database.parts[0]

    def _mend_all(self, transaction: Transaction, entries: Iterable[Entry[K, V]]) -> None:
        for entry in entries:
            self.mend(transaction, entry)


# By the name that `pisti rebuild` takes.
Projections = Mapping[str, Projection[Any, Any, Any]]


async def projection_faults(inspection: Inspection, projections: Projections) -> AsyncIterator[str]:
    for one in projections.values():
        async for fault in faults_in(inspection, one.scope, one.faults_of, one.consumer):
            yield fault


def side_by_side(stored: Mapping[K, V], due: Mapping[K, V], absent: V) -> list[Entry[K, V]]:
    keys = stored.keys() | due.keys()
    return [Entry(key, stored.get(key, absent), due.get(key, absent)) for key in keys]


def in_steps(
    items: Sequence[T], progress: Progress, size: int = 100, after: int = 0
) -> Iterator[Sequence[T]]:
    """Few enough at a time that the service hardly waits for its locks."""
    progress(after, after + len(items))
    for start in range(0, len(items), size):
        yield (step := items[start : start + size])
        progress(after + start + len(step), after + len(items))
