"""A shelf is one kind of a service's rows that can move to the archive.

Every outbox is one. A service lists its shelves in `SHELVES`, in its module `archive`, if it has
more than that, or if some events must stay for a while.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Final, Protocol

from sqlalchemy import bindparam, select

from pisti_contracts.platform_pb2 import Envelope
from pisti_platform.archive.pieces import EVENTS, Piece
from pisti_platform.storage import outbox, schema
from pisti_platform.storage.database import Database, Transaction

# A piece is fetched whole to read one match, and its rows go in one short commit.
PIECE_ROWS: Final = 1000
PIECE_BYTES: Final = 256 * 1024
# So many are read at a time, as a row may be a whole match.
PAGE_ROWS: Final = 50

_EVENT: Final = schema.outbox.c
_PAGE: Final = (
    select(schema.outbox)
    .where(_EVENT.shard == bindparam("shard"), _EVENT.position > bindparam("passed"))
    .order_by(_EVENT.position)
    .limit(PAGE_ROWS)
)


class Unfit(Exception):
    """The rows are damaged, and stay where `pisti audit` finds them."""


class Shelf(Protocol):
    @property
    def kind(self) -> str: ...

    async def prepare(self, database: Database) -> None:
        """Does what the rows of an earlier release need before they can move."""

    def shards(self, transaction: Transaction) -> Iterable[int]: ...

    def old_rows(
        self, transaction: Transaction, shard: int, mark: int, before_ms: int
    ) -> Iterable[Envelope]:
        """The next to go, as they are stored. It is read only as far as a piece has room."""

    def remove(self, transaction: Transaction, piece: Piece, rows: Sequence[Envelope]) -> None: ...

    def put_back(
        self, transaction: Transaction, piece: Piece, rows: Sequence[Envelope]
    ) -> None: ...

    def needed_rows(self, transaction: Transaction, piece: Piece) -> list[Envelope]:
        """Those that nothing has replaced, with as much as the database still knows of them."""

    def filled_in(self, backup: Transaction, rows: Sequence[Envelope]) -> list[Envelope]:
        """The same rows, whole. Those that the backup lacks are left out."""


@dataclass(frozen=True)
class Events:
    # For a service that searches its own outbox: by shard, the last position that it is done with.
    done_with: Callable[[Transaction], Mapping[int, int]] = outbox.heads
    kind: str = EVENTS

    async def prepare(self, database: Database) -> None:
        pass

    def shards(self, transaction: Transaction) -> Iterable[int]:
        return sorted(shard for shard, head in outbox.heads(transaction).items() if head)

    def old_rows(
        self, transaction: Transaction, shard: int, mark: int, before_ms: int
    ) -> Iterable[Envelope]:
        last = self.done_with(transaction).get(shard, 0)
        if transaction.is_postgres:
            # The last event that Kafka has stays too: the relay compares it whenever it connects.
            last = min(last, outbox.relayed(transaction, shard) - 1)
        while mark < last and (page := transaction.execute(_PAGE, shard=shard, passed=mark).all()):
            for row in page:
                if row.position != mark + 1:
                    raise Unfit(f"event {mark + 1} is missing")
                try:
                    envelope = Envelope(**row._asdict())
                except (TypeError, ValueError):
                    raise Unfit(f"event {row.position} is garbled") from None
                if row.position > last or row.at_ms >= before_ms:
                    return
                yield envelope
                mark += 1

    def remove(self, transaction: Transaction, piece: Piece, rows: Sequence[Envelope]) -> None:
        archived = _EVENT.position.between(piece.first_position, piece.last_position)
        delete = schema.outbox.delete().where(_EVENT.shard == piece.shard, archived)
        if transaction.execute(delete).rowcount != piece.rows:
            raise Unfit(f"the events from {piece.first_position} went away while they were copied")

    def put_back(self, transaction: Transaction, piece: Piece, rows: Sequence[Envelope]) -> None:
        stored = [tuple(getattr(row, column.name) for column in _EVENT) for row in rows]
        transaction.insert_rows(schema.outbox, stored)

    def needed_rows(self, transaction: Transaction, piece: Piece) -> list[Envelope]:
        return [Envelope(shard=piece.shard, position=position) for position in piece.positions]

    def filled_in(self, backup: Transaction, rows: Sequence[Envelope]) -> list[Envelope]:
        span = _EVENT.position.between(rows[0].position, rows[-1].position)
        stored = select(schema.outbox).where(_EVENT.shard == rows[0].shard, span)
        return [
            Envelope(**row._asdict()) for row in backup.execute(stored.order_by(_EVENT.position))
        ]
