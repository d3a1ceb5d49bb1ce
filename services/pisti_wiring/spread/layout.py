"""What a database records of the parts of its service, and of the place of each shard.

Each part counts beats, and notes the count of the other when two meet. A count is noted only once
it is on disk, so a part that is behind what was noted of it has gone back in time.
"""

from collections.abc import Mapping
from typing import Final, NamedTuple

from sqlalchemy import func, inspect, select

from pisti_platform.ids import SHARDS
from pisti_platform.settings import CannotStart
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.schema import parts, shard_places

MAIN: Final = 0


class Member(NamedTuple):
    number: int
    id: str
    is_here: bool
    beats: int


class Layout(NamedTuple):
    # By number. The main database lists all, and a further one only itself and the main one.
    members: Mapping[int, Member]
    # The rest is kept in the main database alone.
    part_by_shard: tuple[int, ...] = (MAIN,) * SHARDS
    # For each shard that is on the move, the part that may hold a second copy of it.
    copies: Mapping[int, int] = {}

    @property
    def own(self) -> Member | None:
        return next((one for one in self.members.values() if one.is_here), None)

    @property
    def parts_in_use(self) -> int:
        return max(len(self.members), 1)

    def shards_in(self, part: int) -> list[int]:
        return [shard for shard, number in enumerate(self.part_by_shard) if number == part]


def read(transaction: Transaction) -> Layout:
    members = {row.number: Member(*row) for row in transaction.execute(select(parts))}
    places = {row.shard: row for row in transaction.execute(select(shard_places))}
    return Layout(
        members,
        tuple(places[shard].part if shard in places else MAIN for shard in range(SHARDS)),
        {shard: row.copy_in for shard, row in places.items() if row.copy_in is not None},
    )


def read_if_any(transaction: Transaction) -> Layout:
    """Also of a database that is empty, or an earlier release's."""
    has_any = inspect(transaction.connection).has_table(shard_places.name)
    return read(transaction) if has_any else Layout({})


def put(transaction: Transaction, *members: Member) -> None:
    transaction.insert_rows(parts, members, replacing=True)


def forget_from(transaction: Transaction, number: int) -> None:
    transaction.execute(parts.delete().where(parts.c.number >= number))


def place(transaction: Transaction, shard: int, part: int, copy_in: int | None) -> None:
    transaction.insert_rows(shard_places, [(shard, part, copy_in)], replacing=True)


def keep_from_moving(transaction: Transaction, is_mover: bool) -> None:
    """Until the transaction ends. Backups share the lock."""
    lock = func.pg_try_advisory_xact_lock if is_mover else func.pg_try_advisory_xact_lock_shared
    if not transaction.execute(select(lock(func.hashtext("spread logs")))).scalar():
        raise CannotStart("`pisti spread-logs` or a backup is running; wait until it ends")


def beat(transaction: Transaction, other: Member) -> Member:
    """Counts a beat of this database, and notes the other's count."""
    counted = parts.update().where(parts.c.is_here).values(beats=parts.c.beats + 1)
    own = Member(*transaction.execute(counted.returning(*parts.c)).one())
    behind = parts.update().where(parts.c.id == other.id, parts.c.beats < other.beats)
    transaction.execute(behind.values(beats=other.beats))
    return own
