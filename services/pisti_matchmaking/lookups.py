"""The reads that nearly every request makes. A crowd shares them."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from pisti_platform.batcher import Batcher
from pisti_platform.ids import is_id
from pisti_platform.storage.database import Database, Transaction

T = TypeVar("T")


def by_id(
    database: Database, read: Callable[[Transaction, Sequence[str]], Mapping[str, T]]
) -> Batcher[str, T | None]:
    async def look_up(ids: list[str]) -> list[T | None]:
        # Text that PostgreSQL cannot store would fail the whole batch.
        found = await database.read(read, list(filter(is_id, ids)))
        return [found.get(one) for one in ids]

    return Batcher(look_up)
