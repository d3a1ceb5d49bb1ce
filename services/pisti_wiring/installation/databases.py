"""The databases of an existing installation, for tools that work beside the services."""

from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, closing
from pathlib import Path
from typing import Final

import asyncpg
from sqlalchemy.exc import DatabaseError

from pisti_platform import settings
from pisti_platform.archive.archive import Archive
from pisti_platform.archive.settings import ArchiveSettings
from pisti_platform.refusals import Unavailable
from pisti_platform.settings import CannotStart
from pisti_platform.storage.database import Database
from pisti_platform.storage.key_file import KeySettings
from pisti_platform.storage.migrate import is_up_to_date, migrate
from pisti_platform.storage.postgres import PostgresDatabase
from pisti_platform.storage.sqlite import SqliteDatabase, database_file
from pisti_wiring.installation import cluster_runs, folder_check
from pisti_wiring.installation.mismatches import Mismatch, require_none
from pisti_wiring.services import FIRST_SERVICES, stored_services
from pisti_wiring.spread import membership

_MIGRATE: Final = "run `pisti migrate`"


@asynccontextmanager
async def open_installation(data: Path | None) -> AsyncIterator[dict[str, Database]]:
    """By service. Without a data folder they are the cluster's. Nothing is created or migrated."""
    require_none(await find_mismatches(data))
    async with AsyncExitStack() as opened:
        archive = opened.enter_context(open_archive(data))
        databases = {}
        for service in stored_services():
            if data and not (file := database_file(data, service)).is_file():
                advice = "give --data as to `up`" if service in FIRST_SERVICES else _MIGRATE
                raise CannotStart(f"{file} does not exist; {advice}")
            databases[service] = await opened.enter_async_context(open_parts(service, data))
            databases[service].use_archive(archive)
            for part in databases[service].parts:
                await _require_current(part)
        yield databases


def open_archive(data: Path | None) -> closing[Archive]:
    return closing(Archive(settings.load(ArchiveSettings), data, is_patient=True))


async def migrate_installation(data: Path | None, services: Sequence[str] = ()) -> None:
    # Otherwise it would put an empty database in the place of a lost one.
    require_none(await find_mismatches(data, services))
    await migrate_unchecked(data, services)


async def migrate_unchecked(data: Path | None, services: Sequence[str] = ()) -> None:
    for service in services or stored_services():
        async with open_parts(service, data) as database:
            for part in database.parts:
                await part.write(migrate, service)


async def find_mismatches(
    data: Path | None, services: Sequence[str] = (), *, may_be_moving: bool = False
) -> list[Mismatch]:
    if data:
        is_key_given = settings.load(KeySettings).is_given
        return folder_check.survey(data, is_key_given=is_key_given).mismatches
    needed = services or stored_services()
    async with open_database(needed[0], None) as database:
        try:
            found = await database.read(cluster_runs.survey, needed)
        except (DatabaseError, asyncpg.PostgresError, Unavailable) as error:
            raise _unreadable(database, error) from None
    if membership.SERVICE in needed:
        found += await membership.find_mismatches(may_be_moving=may_be_moving)
    return found


def open_parts(service: str, data: Path | None) -> AbstractAsyncContextManager[Database]:
    """With the further servers that it lies on. `open_database` gives only the main one."""
    is_spread = data is None and service == membership.SERVICE
    return membership.open_placed() if is_spread else open_database(service, data)


@asynccontextmanager
async def open_database(service: str, data: Path | None) -> AsyncIterator[Database]:
    database: Database
    if data is None:
        where = settings.load(settings.DatabaseSettings)
        database = PostgresDatabase.from_settings(service, where, patient=True)
    else:
        database = SqliteDatabase(service, data)
    try:
        yield database
    finally:
        await database.close()


async def _require_current(database: Database) -> None:
    try:
        is_current = await database.read(is_up_to_date, database.service)
    except (DatabaseError, asyncpg.PostgresError, Unavailable) as error:
        raise _unreadable(database, error) from None
    if not is_current:
        raise CannotStart(f"the {database.service} database is not this release's; {_MIGRATE}")


def _unreadable(database: Database, error: Exception) -> CannotStart:
    cause = error.__cause__ if isinstance(error, Unavailable) and error.__cause__ else error
    reason = getattr(cause, "orig", cause)
    return CannotStart(f"the {database.service} database cannot be read: {reason}")
