"""Moves rows to the archive, and back.

A piece is written, read back and compared. Only then does one commit list it and remove its rows.
A crash before that leaves an object that nothing names, and the next attempt writes it again.
"""

import asyncio
from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

from pisti_contracts.platform_pb2 import Envelope
from pisti_platform.archive import index
from pisti_platform.archive.archive import Archive
from pisti_platform.archive.pieces import ArchiveFailed, Piece, PieceLost, decode, digest_of, encode
from pisti_platform.archive.shelves import PIECE_BYTES, PIECE_ROWS, Shelf, Unfit
from pisti_platform.storage.database import Database, Transaction
from pisti_platform.storage.postgres import has_earlier_release


class Age(NamedTuple):
    # Only rows from before this time move.
    before_ms: int
    # A piece that is not full waits for more rows, unless its oldest is from before this time.
    overdue_ms: int


class Stuck(NamedTuple):
    reason: str


class EarlierRelease(ArchiveFailed):
    """Its relay would skip the archived events, if Kafka needed them again."""


async def move_out(
    database: Database, shelves: Sequence[Shelf], age: Age
) -> AsyncIterator[Piece | Stuck]:
    """Gives each piece once it has moved. A shard that is stuck holds up no other."""
    archive = database.archive
    for part in database.parts:
        if await part.read(has_earlier_release, part.service):
            raise EarlierRelease(
                f"an earlier release still uses the {part.service} database, and could not read "
                "the archive. Finish the upgrade first"
            )
        await _require_same_archive(part, archive)
        for shelf in shelves:
            await shelf.prepare(part)
            shards = await part.read(shelf.shards)
            # A shard that is on its way to another server has a second copy.
            for shard in (one for one in shards if database.part_of(one) is part):
                try:
                    while piece := await _move_next(part, archive, shelf, shard, age):
                        yield piece
                except Unfit as damage:
                    yield Stuck(f"shard {shard} of {part.service}'s {shelf.kind}: {damage}")


async def bring_back(database: Database, shelves: Sequence[Shelf]) -> AsyncIterator[Piece]:
    """Gives each piece once its rows are in the database again. Its object stays."""
    by_kind = {shelf.kind: shelf for shelf in shelves}
    for part in database.parts:
        while piece := await part.read(index.last_of_all):
            rows = await database.archive.fetch(piece)
            if await part.write(_put_back, by_kind[piece.kind], piece, rows):
                yield piece


async def _require_same_archive(database: Database, archive: Archive) -> None:
    """A mistyped bucket, or a disk that is not mounted, must not become half of the archive."""
    lost = None
    # From both ends, so that the loss of one shard's folder does not stop all moves for good.
    first, last = await database.read(index.after, None, 3), await database.read(index.last_of_all)
    for piece in filter(None, [*first, last]):
        try:
            await archive.check(piece)
            return
        except PieceLost as failure:
            lost = failure
    if lost:
        raise PieceLost(f"{lost}, so nothing more is moved there")


async def _move_next(
    database: Database, archive: Archive, shelf: Shelf, shard: int, age: Age
) -> Piece | None:
    if not (rows := await database.read(_next_rows, shelf, shard, age)):
        return None
    piece, content = await asyncio.to_thread(_piece_of, database.service, shelf.kind, rows)
    piece = await archive.put(piece, content)
    # If another replica came first, the rest of this shard is left to it.
    return piece if await database.write(_remove, shelf, piece, rows) else None


def _next_rows(transaction: Transaction, shelf: Shelf, shard: int, age: Age) -> list[Envelope]:
    mark = index.mark(transaction, shelf.kind, shard)
    rows, size = [], 0
    for row in shelf.old_rows(transaction, shard, mark, age.before_ms):
        rows.append(row)
        size += len(row.payload)
        if len(rows) == PIECE_ROWS or size >= PIECE_BYTES:
            return rows
    return rows if rows and rows[0].at_ms < age.overdue_ms else []


def _piece_of(service: str, kind: str, rows: list[Envelope]) -> tuple[Piece, bytes]:
    first, last, content = rows[0], rows[-1], encode(rows)
    if decode(content) != rows:
        raise Unfit(f"the rows from {first.position} do not read back as they were written")
    span = (kind, first.shard, last.position, first.position)
    return Piece(*span, service, digest_of(content), len(content), first.at_ms), content


def _remove(transaction: Transaction, shelf: Shelf, piece: Piece, rows: list[Envelope]) -> bool:
    if is_ours := index.add(transaction, piece):
        shelf.remove(transaction, piece, rows)
    return is_ours


def _put_back(
    transaction: Transaction, shelf: Shelf, piece: Piece, rows: Sequence[Envelope]
) -> bool:
    if is_ours := index.remove(transaction, piece):
        shelf.put_back(transaction, piece, rows)
    return is_ours
