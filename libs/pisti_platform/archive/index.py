"""The database's list of its pieces. A piece is listed in the commit that removes its rows."""

from typing import Final

from sqlalchemy import bindparam, func, select, tuple_

from pisti_platform.archive.pieces import Piece
from pisti_platform.storage.database import Database, Transaction
from pisti_platform.storage.schema import archive_pieces

_PIECE: Final = archive_pieces.c
_ORDER: Final = (_PIECE.kind, _PIECE.shard, _PIECE.last_position)
_OF_SHARD: Final = select(archive_pieces).where(
    _PIECE.kind == bindparam("kind"), _PIECE.shard == bindparam("shard")
)
_FROM: Final = (
    _OF_SHARD.where(_PIECE.last_position >= bindparam("position"))
    .order_by(_PIECE.last_position)
    .limit(1)
)
_LATEST: Final = _OF_SHARD.order_by(_PIECE.last_position.desc()).limit(1)
_PAGE_ROWS: Final = 500


def holding(transaction: Transaction, kind: str, shard: int, position: int) -> Piece | None:
    row = transaction.execute(_FROM, kind=kind, shard=shard, position=position).first()
    return Piece(*row) if row and row.first_position <= position else None


def latest(transaction: Transaction, kind: str, shard: int) -> Piece | None:
    row = transaction.execute(_LATEST, kind=kind, shard=shard).first()
    return Piece(*row) if row else None


def mark(transaction: Transaction, kind: str, shard: int) -> int:
    """The rows up to this position are in the archive."""
    piece = latest(transaction, kind, shard)
    return piece.last_position if piece else 0


def after(transaction: Transaction, passed: Piece | None, most: int = _PAGE_ROWS) -> list[Piece]:
    """A page of all pieces, in order within each shard."""
    query = select(archive_pieces).order_by(*_ORDER).limit(most)
    if passed:
        query = query.where(tuple_(*_ORDER) > passed[:3])
    return [Piece(*row) for row in transaction.execute(query)]


def last_of_all(transaction: Transaction) -> Piece | None:
    query = select(archive_pieces).order_by(*(column.desc() for column in _ORDER)).limit(1)
    row = transaction.execute(query).first()
    return Piece(*row) if row else None


async def totals(database: Database) -> dict[str, tuple[int, ...]]:
    """By kind: the number of pieces, of their rows, and of their bytes."""
    rows = _PIECE.last_position - _PIECE.first_position + 1
    query = select(_PIECE.kind, func.count(), func.sum(rows), func.sum(_PIECE.size))
    query = query.group_by(_PIECE.kind).order_by(_PIECE.kind)
    sums: dict[str, tuple[int, ...]] = {}
    for part in database.parts:
        for kind, *more in await part.read(lambda transaction: transaction.execute(query).all()):
            so_far = sums.get(kind, (0, 0, 0))
            sums[kind] = tuple(one + int(other) for one, other in zip(so_far, more, strict=True))
    return sums


def add(transaction: Transaction, piece: Piece) -> bool:
    """False if another process has changed the shard's list since the piece was made."""
    transaction.lock(f"archive {piece.folder}")
    if mark(transaction, piece.kind, piece.shard) != piece.first_position - 1:
        return False
    transaction.insert_rows(archive_pieces, [piece])
    return True


def replace(transaction: Transaction, piece: Piece, by: Piece) -> None:
    same = (tuple_(*_ORDER) == piece[:3], _PIECE.digest == piece.digest)
    transaction.execute(archive_pieces.update().where(*same).values(by._asdict()))


def remove(transaction: Transaction, piece: Piece) -> bool:
    """False unless it is its shard's latest, so that a list never has a gap."""
    transaction.lock(f"archive {piece.folder}")
    if latest(transaction, piece.kind, piece.shard) != piece:
        return False
    transaction.execute(archive_pieces.delete().where(tuple_(*_ORDER) == piece[:3]))
    return True
