"""The archive: whether it answers, takes writes, and has what the databases list."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import closing, suppress
from pathlib import Path

import asyncpg
from sqlalchemy.exc import DBAPIError

from pisti_cli.doctor.findings import Finding
from pisti_platform import settings
from pisti_platform.archive import index
from pisti_platform.archive.archive import Archive
from pisti_platform.archive.pieces import ArchiveFailed, Piece, PieceLost
from pisti_platform.archive.settings import ArchiveSettings
from pisti_platform.refusals import Unavailable
from pisti_platform.storage.sqlite import database_file
from pisti_wiring.installation.databases import find_mismatches, open_parts
from pisti_wiring.services import stored_services


async def check(data: Path | None) -> AsyncIterator[Finding]:
    with closing(Archive(settings.load(ArchiveSettings), data, is_patient=True)) as archive:
        pieces = await _a_piece_of_each(data)
        try:
            for piece in pieces:
                await archive.check(piece)
            if archive.place:
                await asyncio.to_thread(archive.place.try_writing)
        except PieceLost as loss:
            advice = "Is it the right place? `pisti archive verify` lists all that is lost."
            yield Finding("problem", f"{_sentence(loss)}.", advice)
        except ArchiveFailed as failure:
            yield Finding("problem", f"{_sentence(failure)}.", "Check the PISTI_ARCHIVE_ settings.")
        else:
            if archive.place:
                yield Finding("ok", f"The archive {archive.place.url} can be read and written.")
            elif pieces:
                text = (
                    f"Old data is read from {archive.place_of(pieces[0]).url}, and no more moves."
                )
                yield Finding("warning", text, "Set PISTI_ARCHIVE_URL to that folder.")
            else:
                yield Finding("skipped", "PISTI_ARCHIVE_URL is not set, so nothing is archived.")


def _sentence(failure: ArchiveFailed) -> str:
    text = str(failure).rstrip(".")
    return f"The{text[3:]}" if text.startswith("the ") else text


async def _a_piece_of_each(data: Path | None) -> list[Piece]:
    """What is wrong with a database is for another check to say."""
    pieces = []
    unreadable = (settings.CannotStart, DBAPIError, asyncpg.PostgresError, Unavailable, OSError)
    with suppress(*unreadable):
        # Opening a damaged database could change what is left of it.
        if await find_mismatches(data):
            return []
        for service in stored_services():
            if not data or database_file(data, service).exists():
                async with open_parts(service, data) as database:
                    for part in database.parts:
                        pieces += await part.read(index.after, None, 1)
    return pieces
