"""Checks that the archive still has every piece that a database lists, unchanged."""

from collections.abc import AsyncIterator

from pisti_platform.archive import index
from pisti_platform.archive.pieces import EVENTS, GIVEN_UP, ArchiveFailed, Piece, PieceLost
from pisti_platform.storage.database import Database


async def faults(database: Database, *, is_full: bool) -> AsyncIterator[str]:
    """Unless it is full, it reads only the pieces whose ETag has changed."""
    try:
        for part in database.parts:
            async for fault in _faults_of_part(part, is_full):
                yield fault
    except ArchiveFailed as failure:
        yield str(failure)


async def require_events(database: Database) -> None:
    """Raises unless the relay can send every archived event, or pass over it."""
    for part in database.parts:
        folder, etags = "", dict[str, str]()
        async for piece in listed(part):
            if piece.kind == EVENTS and piece.etag != GIVEN_UP:
                if piece.folder != folder:
                    folder, etags = piece.folder, await part.archive.etags(piece)
                if etags.get(piece.name) != piece.etag:
                    await part.archive.check(piece)


async def listed(database: Database) -> AsyncIterator[Piece]:
    passed = None
    while page := await database.read(index.after, passed):
        for passed in page:
            yield passed


async def _faults_of_part(database: Database, is_full: bool) -> AsyncIterator[str]:
    archive, folder, mark = database.archive, "", 0
    etags: dict[str, str] = {}
    async for piece in listed(database):
        if piece.folder != folder:
            folder, mark = piece.folder, 0
            etags = {} if is_full else await archive.etags(piece)
        if piece.first_position != mark + 1:
            yield f"the list of pieces in {folder} has a gap after row {mark}"
        mark = piece.last_position
        if not piece.etag or etags.get(piece.name) != piece.etag:
            try:
                await archive.check(piece)
            except PieceLost as loss:
                yield str(loss)
