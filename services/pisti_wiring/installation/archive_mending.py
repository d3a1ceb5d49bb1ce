"""Puts an installation's archive right, with the help of a backup if there is one."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from pisti_platform.archive import checks, mending
from pisti_platform.archive.pieces import Piece, PieceLost
from pisti_wiring.archiving import shelves_of
from pisti_wiring.installation.backups import restore
from pisti_wiring.installation.databases import open_database, open_installation


async def mend(
    data: Path | None, backup: Path | None, *, give_up: bool
) -> AsyncIterator[tuple[Piece, bool]]:
    """Gives each piece that was lost or changed, and whether it is whole again."""
    async with open_installation(data) as databases, AsyncExitStack() as opened:
        folder = Path(opened.enter_context(TemporaryDirectory(prefix="pisti-mend-")))
        if backup:
            await restore(backup, folder)
        for service, database in databases.items():
            shelves = {shelf.kind: shelf for shelf in shelves_of(service)}
            copy = None
            if backup:
                copy = await opened.enter_async_context(open_database(service, folder))
            for part in database.parts:
                async for piece in checks.listed(part):
                    try:
                        await mending.note_whereabouts(part, piece)
                    except PieceLost:
                        shelf = shelves[piece.kind]
                        is_whole = await mending.make_again(part, shelf, piece, copy)
                        if give_up and not is_whole:
                            await mending.give_up(part, piece)
                        yield piece, is_whole
