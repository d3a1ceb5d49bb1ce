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

from pisti_platform.inspection import Heard, Inspection
from pisti_platform.storage.database import Transaction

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
    # Takes the snapshot.
    read: Callable[[Transaction], S]
    # Sets the snapshot beside the events that had been heard by then.
    compare: Callable[[S, Heard], Awaitable[Iterable[Entry[K, V]]]]
    # Words an entry that differs, for the audit.
    describe: Callable[[Entry[K, V]], list[str]]
    # Puts an entry right. It must keep whatever the service has written since the snapshot.
    mend: Callable[[Transaction, Entry[K, V]], None]
    # For rows that also hold what cannot be compared.
    mends_every_entry: bool = False
    # The consumer that keeps it, unless that has the service's name.
    consumer: str | None = None

    async def faults(self, inspection: Inspection) -> list[str]:
        entries = await self._entries(inspection)
        return [fault for one in entries if one.stored != one.due for fault in self.describe(one)]

    async def __call__(self, inspection: Inspection, progress: Progress) -> None:
        """Rebuilds it."""
        entries = await self._entries(inspection)
        to_mend = [one for one in entries if self.mends_every_entry or one.stored != one.due]
        for step in in_steps(to_mend, progress):
            await inspection.database.write(self._mend_all, step)

    async def _entries(self, inspection: Inspection) -> list[Entry[K, V]]:
        """In the order of their keys, so that rows are locked in one order."""
        entries = await self.compare(*await inspection.snapshot(self.read, self.consumer))
        return sorted(entries, key=lambda one: one.key)

    def _mend_all(self, transaction: Transaction, entries: Iterable[Entry[K, V]]) -> None:
        for entry in entries:
            self.mend(transaction, entry)


# By the name that `pisti rebuild` takes.
Projections = Mapping[str, Projection[Any, Any, Any]]


async def projection_faults(inspection: Inspection, projections: Projections) -> AsyncIterator[str]:
    for projection in projections.values():
        for fault in await projection.faults(inspection):
            yield fault


def side_by_side(stored: Mapping[K, V], due: Mapping[K, V], absent: V) -> list[Entry[K, V]]:
    keys = stored.keys() | due.keys()
    return [Entry(key, stored.get(key, absent), due.get(key, absent)) for key in keys]


def in_steps(items: Sequence[T], progress: Progress, size: int = 100) -> Iterator[Sequence[T]]:
    """Few enough at a time that the service hardly waits for its locks."""
    progress(0, len(items))
    for start in range(0, len(items), size):
        yield (step := items[start : start + size])
        progress(start + len(step), len(items))
