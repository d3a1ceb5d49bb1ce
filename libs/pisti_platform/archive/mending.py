"""Makes a lost piece again from a backup. Only rows that give the listed digest are believed."""

from collections.abc import Sequence

from pisti_contracts.platform_pb2 import Envelope
from pisti_platform.archive import index
from pisti_platform.archive.pieces import GIVEN_UP, Piece, digest_of, encode
from pisti_platform.archive.shelves import Shelf
from pisti_platform.storage.database import Database


async def note_whereabouts(database: Database, piece: Piece) -> None:
    """For one that was copied, and so has another place or ETag. Raises unless it is whole."""
    if (found := await database.archive.check(piece)) != piece:
        await database.write(index.replace, piece, found)


async def give_up(database: Database, piece: Piece) -> None:
    """The relay then passes over its events. It stays listed, and can still be put back."""
    await database.write(index.replace, piece, piece._replace(etag=GIVEN_UP))


async def make_again(
    database: Database, shelf: Shelf, piece: Piece, backup: Database | None
) -> bool:
    """Gives whether it could."""
    rows: Sequence[Envelope]
    if not (needed := await database.read(shelf.needed_rows, piece)):
        # Blank rows keep the list free of gaps.
        rows = [Envelope(shard=piece.shard, position=position) for position in piece.positions]
    elif backup:
        rows = await backup.read(shelf.filled_in, needed)
    else:
        return False
    content = encode(rows)
    made = piece._replace(digest=digest_of(content), size=len(content))
    if needed and made != piece:
        return False
    await database.write(index.replace, piece, await database.archive.put(made, content))
    return True
