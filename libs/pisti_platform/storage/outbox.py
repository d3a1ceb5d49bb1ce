"""Reading an outbox, its archived events included, and remembering how far one has read."""

from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cache
from typing import Final

from sqlalchemy import TextClause, and_, bindparam, func, select, text

from pisti_contracts.packing import unpacked
from pisti_contracts.platform_pb2 import Envelope
from pisti_platform.archive import index
from pisti_platform.archive.pieces import EVENTS, GIVEN_UP, Piece, PieceLost
from pisti_platform.storage.database import AnyRow, Database, Transaction
from pisti_platform.storage.one_statement import one_statement
from pisti_platform.storage.schema import archive_pieces, cursors, outbox, outbox_heads

# A position by shard.
Positions = dict[int, int]

# The reader that moves events to Kafka.
RELAY: Final = "relay"
BATCH_PER_SHARD: Final = 100
# The type of an envelope that only keeps a lost event's position.
LOST: Final = "lost"

_HEADS: Final = select(outbox_heads.c.shard, outbox_heads.c.position)
_ONE: Final = select(outbox).where(
    outbox.c.shard == bindparam("shard"), outbox.c.position == bindparam("position")
)
_RELAYED: Final = func.coalesce(cursors.c.position, 0)
_ARCHIVED_SINCE: Final = (
    select(archive_pieces.c.oldest_ms)
    .where(archive_pieces.c.kind == EVENTS, archive_pieces.c.shard == outbox_heads.c.shard)
    .where(archive_pieces.c.last_position > _RELAYED)
    .where(archive_pieces.c.first_position <= _RELAYED + 1)
    .order_by(archive_pieces.c.last_position)
    .limit(1)
    .scalar_subquery()
)
_SURVEY: Final = (
    select(outbox_heads.c.shard, _RELAYED, func.coalesce(outbox.c.at_ms, _ARCHIVED_SINCE))
    .select_from(outbox_heads)
    .outerjoin(cursors, and_(cursors.c.reader == RELAY, cursors.c.shard == outbox_heads.c.shard))
    .outerjoin(
        outbox, and_(outbox.c.shard == outbox_heads.c.shard, outbox.c.position == _RELAYED + 1)
    )
)
_RELAY_CURSOR: Final = select(cursors.c.position).where(
    cursors.c.reader == RELAY, cursors.c.shard == bindparam("shard")
)
_TRIMMED: Final = select(
    outbox_heads.c.shard,
    select(func.max(archive_pieces.c.last_position))
    .where(archive_pieces.c.kind == EVENTS, archive_pieces.c.shard == outbox_heads.c.shard)
    .scalar_subquery(),
)
_CURSORS: Final = select(cursors.c.shard, cursors.c.position).where(
    cursors.c.reader == bindparam("reader"), cursors.c.source == bindparam("source")
)
_ADVANCE: Final = (
    "ON CONFLICT (reader, source, shard) DO UPDATE SET position = excluded.position "
    "WHERE cursors.position < excluded.position"
)


@cache
def _batches(shards: int) -> TextClause:
    """One statement, as under load nearly every shard has a few events."""
    columns = ", ".join(column.name for column in outbox.c)
    parts = (
        f"SELECT * FROM (SELECT {columns} FROM outbox WHERE shard = :shard{n} "
        f"AND position > :passed{n} ORDER BY position LIMIT {BATCH_PER_SHARD}) AS batch{n}"
        for n in range(shards)
    )
    return text(" UNION ALL ".join(parts))


def _rows_after(transaction: Transaction, after: Mapping[int, int]) -> dict[int, list[AnyRow]]:
    values: dict[str, int] = {}
    for n, (shard, passed) in enumerate(after.items()):
        values |= {f"shard{n}": shard, f"passed{n}": passed}
    found = transaction.execute(_batches(len(after)), **values).all() if after else ()
    rows: dict[int, list[AnyRow]] = {shard: [] for shard in after}
    for row in sorted(found, key=lambda row: row[:2]):
        rows[row.shard].append(row)
    return rows


def heads(transaction: Transaction) -> Positions:
    return dict(transaction.execute(_HEADS).all())


def trimmed(transaction: Transaction) -> Positions:
    """For each shard that has events in the archive, the last of them."""
    return {shard: mark for shard, mark in transaction.execute(_TRIMMED) if mark}


def relayed(transaction: Transaction, shard: int) -> int:
    return transaction.execute(_RELAY_CURSOR, shard=shard).scalar() or 0


def envelope_of(source: str, row: AnyRow) -> Envelope:
    shard, position, key, kind, payload, at_ms, trace = row
    return Envelope(
        source=source,
        shard=shard,
        position=position,
        key=key,
        type=kind,
        payload=unpacked(payload),
        at_ms=at_ms,
        trace=trace,
    )


async def heads_of(database: Database) -> Positions:
    """Over all its parts."""
    return {at: head for part in database.parts for at, head in (await part.read(heads)).items()}


def read_one(transaction: Transaction, source: str, shard: int, position: int) -> Envelope | None:
    row = transaction.execute(_ONE, shard=shard, position=position).first()
    if row:
        return envelope_of(source, row)
    if piece := index.holding(transaction, EVENTS, shard, position):
        [rows] = transaction.archived([piece])
        return _published(source, rows[position - piece.first_position])
    return None


@one_statement
def survey(transaction: Transaction) -> tuple[Positions, dict[int, int]]:
    """The relay's cursors, and for each shard that it is behind in, the time of the next event."""
    rows = transaction.execute(_SURVEY).all()
    since_ms = {shard: at_ms for shard, _, at_ms in rows if at_ms is not None}
    return {shard: position for shard, position, _ in rows}, since_ms


def read_after(
    transaction: Transaction,
    source: str,
    after: Mapping[int, int],
    shards: Container[int] | None = None,
) -> list[Envelope]:
    """The next batch, in order within each shard. Without `shards`, of all the source's topics."""
    live: list[Envelope] = []
    wanted: dict[Piece, range] = {}
    ends = heads(transaction)
    behind = {
        shard: after.get(shard, 0)
        for shard, head in ends.items()
        if (shards is None or shard in shards) and head > after.get(shard, 0)
    }
    for shard, rows in _rows_after(transaction, behind).items():
        last = behind[shard] + BATCH_PER_SHARD
        last_missing = min(rows[0].position - 1 if rows else ends[shard], last)
        missing = range(behind[shard] + 1, last_missing + 1)
        pieces = _pieces_with(transaction, shard, missing)
        wanted |= dict.fromkeys(pieces, missing)
        live += [envelope_of(source, row) for row in rows if not pieces or row.position <= last]
    old = [
        _published(source, row)
        for piece, stored in zip(wanted, transaction.archived(list(wanted)), strict=True)
        for row in stored
        if row.position in wanted[piece]
    ]
    return old + live


def read_archived(transaction: Transaction, source: str, shard: int, passed: int) -> list[Envelope]:
    """The next batch for Kafka. It ends with its piece, since the one after may be lost."""
    if not (piece := index.holding(transaction, EVENTS, shard, passed + 1)):
        return read_after(transaction, source, {shard: passed}, [shard])
    wanted = range(passed + 1, piece.last_position + 1)[:BATCH_PER_SHARD]
    try:
        [rows] = transaction.archived([piece])
    except PieceLost:
        if piece.etag != GIVEN_UP:
            raise
        return [
            Envelope(source=source, shard=shard, position=at, type=LOST, at_ms=piece.oldest_ms)
            for at in wanted
        ]
    return [_published(source, row) for row in rows if row.position in wanted]


def _pieces_with(transaction: Transaction, shard: int, positions: range) -> list[Piece]:
    pieces, position = [], positions.start
    while position in positions and (piece := index.holding(transaction, EVENTS, shard, position)):
        pieces.append(piece)
        position = piece.last_position + 1
    return pieces


def _published(source: str, archived: Envelope) -> Envelope:
    """A copy, as other readers share the piece."""
    envelope = Envelope(source=source)
    envelope.MergeFrom(archived)
    envelope.payload = unpacked(archived.payload)
    return envelope


def read_all(
    transaction: Transaction, source: str, shards: Container[int] | None = None
) -> Iterator[Envelope]:
    after: Positions = {}
    while batch := read_after(transaction, source, after, shards):
        yield from batch
        after |= last_positions(batch)


def next_in_line(envelopes: Iterable[Envelope], passed: Mapping[int, int]) -> list[Envelope]:
    """Those that follow `passed` without a gap in their shard."""
    fresh, reached = [], dict(passed)
    for envelope in envelopes:
        if envelope.position == reached.get(envelope.shard, 0) + 1:
            reached[envelope.shard] = envelope.position
            fresh.append(envelope)
    return fresh


def last_positions(envelopes: list[Envelope]) -> Positions:
    return {envelope.shard: envelope.position for envelope in envelopes}


def read_cursors(transaction: Transaction, reader: str, source: str) -> Positions:
    return dict(transaction.execute(_CURSORS, reader=reader, source=source).all())


def advance_cursors(
    transaction: Transaction, reader: str, source: str, positions: Mapping[int, int]
) -> None:
    """One that is further on stays where it is."""
    rows = [(reader, source, *one) for one in sorted(positions.items())]
    transaction.upsert_rows(cursors, rows, _ADVANCE)


def lock_relay(transaction: Transaction, source: str) -> None:
    transaction.lock(f"relay {source}")


def set_relay_back(transaction: Transaction, source: str, positions: Mapping[int, int]) -> None:
    """What comes after each position is sent again."""
    lock_relay(transaction, source)
    for shard, position in positions.items():
        ahead = (cursors.c.reader == RELAY, cursors.c.shard == shard, cursors.c.position > position)
        transaction.execute(cursors.update().where(*ahead).values(position=position))
