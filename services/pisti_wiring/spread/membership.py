"""Checks that the databases in PISTI_TABLE_DATABASE_URLS are those that hold the table logs."""

import re
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Final

import asyncpg
from sqlalchemy.exc import DBAPIError

from pisti_platform import settings
from pisti_platform.ids import SHARDS
from pisti_platform.refusals import Unavailable
from pisti_platform.settings import CannotStart, DatabaseSettings
from pisti_platform.storage.database import Database
from pisti_platform.storage.postgres import PostgresDatabase
from pisti_platform.storage.spread import SpreadDatabase
from pisti_wiring.installation.mismatches import Mismatch
from pisti_wiring.spread import layout
from pisti_wiring.spread.layout import MAIN, Layout

# The one service that can be spread.
SERVICE: Final = "table"
SETTING: Final = "PISTI_TABLE_DATABASE_URLS"

# One URL may list several hosts, with commas between them.
_BETWEEN_URLS: Final = re.compile(r"\s*,?\s+|,(?=\w+://)")


def _urls(where: DatabaseSettings) -> list[str]:
    listed = where.table_database_urls.get_secret_value() if where.table_database_urls else ""
    return [url for url in _BETWEEN_URLS.split(listed.strip(" ,\n")) if url]


def further_databases(where: DatabaseSettings, *, patient: bool = False) -> list[Database]:
    return [
        PostgresDatabase.from_settings(SERVICE, where, patient=patient, further=(SETTING, url))
        for url in _urls(where)
    ]


@asynccontextmanager
async def open_unchecked() -> AsyncIterator[SpreadDatabase]:
    """For tools. No further part is admitted yet."""
    where = settings.load(DatabaseSettings)
    main = PostgresDatabase.from_settings(SERVICE, where, patient=True)
    database = SpreadDatabase(main, further_databases(where, patient=True))
    try:
        yield database
    finally:
        await database.close()


@asynccontextmanager
async def open_placed() -> AsyncIterator[Database]:
    """For tools that have looked for mismatches."""
    async with open_unchecked() as database:
        found = await database.read(layout.read_if_any)
        require_listed(found, len(database.further))
        database.place(found.part_by_shard, found.parts_in_use)
        for part in database.further:
            part.is_admitted = True
        yield database if len(database.parts) > 1 else database.main


async def find_mismatches(*, may_be_moving: bool = False) -> list[Mismatch]:
    async with open_unchecked() as database:
        with naming_failures(MAIN):
            found = await database.read(layout.read_if_any)
        require_listed(found, len(database.further))
        if not may_be_moving:
            require_settled(found)
        mismatches = []
        for number in range(1, found.parts_in_use):
            with naming_failures(number):
                part = database.further[number - 1].unchecked
                if mismatch := await compare(database.main, found, part, number):
                    mismatches.append(mismatch)
        return mismatches


def unused_beside(database: Database) -> list[str]:
    """The names of those that are listed, and are no part of it."""
    listed = len(_urls(settings.load(DatabaseSettings)))
    return [name_of(number) for number in range(len(database.parts), listed + 1)]


def require_listed(found: Layout, listed: int) -> None:
    if found.own and found.own.number != MAIN:
        raise CannotStart(f"PISTI_DATABASE_URL names {name_of(found.own.number)}, not the main one")
    if listed < (needed := found.parts_in_use - 1):
        raise CannotStart(
            f"{SETTING}: it lists {listed} of the {needed} further databases that hold table logs"
        )


def require_settled(found: Layout) -> None:
    if found.copies:
        raise CannotStart(
            f"shard {min(found.copies)} of the table logs is being moved; "
            "if `pisti spread-logs` was interrupted, run it again"
        )


async def require_unmoved(database: Database) -> None:
    """For a tool that runs for long. It would look for a moved shard in vain, and not know."""
    found = await database.read(layout.read)
    placed = [database.parts.index(database.part_of(shard)) for shard in range(SHARDS)]
    if placed != list(found.part_by_shard):
        raise CannotStart("the table logs were moved; run this again")


async def compare(main: Database, ours: Layout, part: Database, number: int) -> Mismatch | None:
    """`ours` was read from the main database before. A wrong URL is no loss, and is raised."""
    theirs, name = await part.read(layout.read_if_any), name_of(number)
    if theirs.own is None:
        return Mismatch(SERVICE, f"{name} is empty, or holds no table logs", is_absent=True)
    if theirs.own.id != ours.members[number].id:
        raise misplaced(ours, theirs, number)
    if theirs.own.beats < ours.members[number].beats:
        return Mismatch(SERVICE, f"{name} is older than the main one, or has lost its last commits")
    if (await main.read(layout.read)).members[MAIN].beats < theirs.members[MAIN].beats:
        return Mismatch(SERVICE, f"the main database is older than {name}")
    return None


def misplaced(ours: Layout, theirs: Layout, number: int) -> CannotStart:
    known = {member.id: member.number for member in ours.members.values()}
    if theirs.own and theirs.own.id in known:
        how = f"names {name_of(known[theirs.own.id])}; list each once, in the order they were added"
    else:
        how = "names a database of another installation"
    return CannotStart(f"{SETTING}: URL {number} {how}")


async def meet(main: Database, part: Database) -> None:
    """After this, neither can go back to an earlier moment unnoticed."""
    ours = await main.read(layout.read)
    await main.write(layout.beat, await part.write(layout.beat, ours.members[MAIN]))


def name_of(number: int) -> str:
    return "the main database" if number == MAIN else f"log database {number}"


@contextmanager
def naming_failures(number: int) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, asyncpg.PostgresError, Unavailable) as error:
        cause = (isinstance(error, Unavailable) and error.__cause__) or error
        reason = getattr(cause, "orig", cause)
        raise CannotStart(f"{name_of(number)} cannot be used: {reason}") from None
