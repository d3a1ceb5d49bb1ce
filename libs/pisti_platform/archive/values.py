"""A large value in a service's own table. Its row stays, and a short pointer takes its place."""

import struct
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Final

from sqlalchemy import Column, ColumnElement, bindparam, func, literal_column, select, tuple_

from pisti_contracts.platform_pb2 import Envelope
from pisti_platform.archive import index
from pisti_platform.archive.pieces import Piece
from pisti_platform.archive.shelves import PAGE_ROWS, Unfit
from pisti_platform.ids import SHARDS
from pisti_platform.storage.database import Database, Transaction

# Neither a message nor anything compressed begins so. Then come the shard and the position.
_MARK: Final = b"\x00\xff"
_POINTER: Final = struct.Struct(">2sHQ")


def is_pointer(stored: object) -> bool:
    return isinstance(stored, bytes) and len(stored) == _POINTER.size and stored.startswith(_MARK)


@dataclass(frozen=True, eq=False)
class Values:
    """The table needs an index on its shard, time and key, `WHERE length(value) > 12`."""

    kind: str
    key: Column[str]
    value: Column[Any]
    at_ms: Column[int]
    # For a table that can be spread over several databases.
    shard: Column[int] | None = None
    # Gives a row that has no time its time, from its key and its value.
    time_of: Callable[[str, bytes], int] | None = None

    def read(self, transaction: Transaction, key: str, stored: bytes) -> bytes:
        """The value for which a row's content stands. All but a pointer stand for themselves.

        So does a pointer that leads nowhere, which is then a garbled value like any other.
        """
        if not is_pointer(stored):
            return stored
        _, shard, position = _POINTER.unpack(stored)
        if piece := index.holding(transaction, self.kind, shard, position):
            [rows] = transaction.archived([piece])
            if (row := rows[position - piece.first_position]).key == key:
                return bytes(row.payload)
        return stored

    async def prepare(self, database: Database) -> None:
        while self.time_of and (times := await database.read(self._missing_times, self.time_of)):
            await database.write(self._set_times, times)

    def shards(self, transaction: Transaction) -> Iterable[int]:
        return [0] if self.shard is None else range(SHARDS)

    def old_rows(
        self, transaction: Transaction, shard: int, mark: int, before_ms: int
    ) -> Iterable[Envelope]:
        old = select(self.at_ms, self.key, self.value).where(self._is_here, self.at_ms < before_ms)
        if self.shard is not None:
            old = old.where(self.shard == shard)
        old = page = old.order_by(self.at_ms, self.key).limit(PAGE_ROWS)
        while rows := transaction.execute(page).all():
            for at_ms, key, value in rows:
                if not isinstance(value, bytes):
                    raise Unfit(f"{key} is garbled")
                mark += 1
                yield Envelope(shard=shard, position=mark, key=key, payload=value, at_ms=at_ms)
            page = old.where(tuple_(self.at_ms, self.key) > tuple(rows[-1][:2]))

    def remove(self, transaction: Transaction, piece: Piece, rows: Sequence[Envelope]) -> None:
        self._swap(transaction, [(row.key, row.payload, _pointer_to(row)) for row in rows])

    def put_back(self, transaction: Transaction, piece: Piece, rows: Sequence[Envelope]) -> None:
        self._swap(transaction, [(row.key, _pointer_to(row), row.payload) for row in rows])

    def needed_rows(self, transaction: Transaction, piece: Piece) -> list[Envelope]:
        positions = {_POINTER.pack(_MARK, piece.shard, one): one for one in piece.positions}
        pointing = select(self.key, self.at_ms, self.value).where(self.value.in_(positions))
        return [
            Envelope(shard=piece.shard, position=positions[pointer], key=key, at_ms=at_ms)
            for key, at_ms, pointer in transaction.execute(pointing.order_by(self.value))
        ]

    def filled_in(self, backup: Transaction, rows: Sequence[Envelope]) -> list[Envelope]:
        stored = select(self.key, self.value).where(self.key.in_([row.key for row in rows]))
        values = dict(backup.execute(stored).all())
        return [
            Envelope(
                shard=row.shard, position=row.position, key=row.key, payload=value, at_ms=row.at_ms
            )
            for row in rows
            if (value := values.get(row.key))
        ]

    @property
    def _is_here(self) -> ColumnElement[bool]:
        # A literal, or the planner would not know that the index fits.
        return func.length(self.value) > literal_column(str(_POINTER.size))

    def _missing_times(
        self, transaction: Transaction, time_of: Callable[[str, bytes], int]
    ) -> list[dict[str, object]]:
        untimed = select(self.key, self.value).where(self._is_here, self.at_ms.is_(None))
        rows = transaction.execute(untimed.order_by(self.key).limit(PAGE_ROWS))
        return [{"of": key, "time": time_of(key, value)} for key, value in rows]

    def _set_times(self, transaction: Transaction, times: list[dict[str, object]]) -> None:
        update = self.key.table.update().values({self.at_ms: bindparam("time")})
        transaction.connection.execute(update.where(self.key == bindparam("of")), times)

    def _swap(self, transaction: Transaction, swaps: Sequence[tuple[str, bytes, bytes]]) -> None:
        """A row that a rebuild has written meanwhile stays as it is."""
        swap = self.key.table.update().values({self.value: bindparam("new")})
        transaction.connection.execute(
            swap.where(self.key == bindparam("of"), self.value == bindparam("old")),
            [{"of": key, "old": old, "new": new} for key, old, new in swaps],
        )


def _pointer_to(row: Envelope) -> bytes:
    return _POINTER.pack(_MARK, row.shard, row.position)
