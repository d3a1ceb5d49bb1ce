"""A backup is a zip of one SQLite file for each service, whichever way Pişti runs.

All its files are of one moment, so restoring it is like starting again after a crash.
"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import Final

from sqlalchemy.exc import OperationalError

from pisti_platform.archive.moving import bring_back
from pisti_platform.archive.pieces import ArchiveFailed
from pisti_platform.refusals import Unavailable
from pisti_platform.settings import CannotStart
from pisti_platform.storage import key_file
from pisti_platform.storage.damage import damage_in
from pisti_platform.storage.disk import put_on_disk
from pisti_platform.storage.sqlite import database_file, is_frozen, wal_of
from pisti_wiring.archiving import shelves_of
from pisti_wiring.installation import backup_file, copying, folder_check
from pisti_wiring.installation.binding import bind_together
from pisti_wiring.installation.databases import (
    find_mismatches,
    migrate_installation,
    migrate_unchecked,
    open_archive,
    open_database,
    open_installation,
)
from pisti_wiring.installation.mismatches import require_none
from pisti_wiring.services import FIRST_SERVICES, stored_services
from pisti_wiring.spread import snapshots
from pisti_wiring.spread.membership import SERVICE

_LOCK_WAIT_SECONDS: Final = 30
_DAMAGE: Final = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


async def back_up(data: Path | None, archive: Path, *, with_archived: bool = True) -> None:
    """Without a data folder it is the cluster that is backed up."""
    _require_new(archive)
    with _scratch(archive.parent, ".pisti-backup-") as scratch:
        if data:
            _require_every_file(data)
            require_none(await find_mismatches(data))
            _snapshot_folder(data, scratch)
            _require_sound(scratch, f"{data}/")
        else:
            async with open_installation(None) as databases:
                await migrate_unchecked(scratch)
                async with snapshots.of_one_moment(databases[SERVICE]) as (main, *further):
                    await main.run(copying.cluster_to_files, scratch)
                    for part in further:
                        await part.run(copying.part_to_file, scratch)
        if with_archived:
            await _bring_back_archived(data, scratch)
        _empty_wals(scratch)
        # The first release must be able to restore its own data, and refuses a member it lacks.
        has_runs = bool(folder_check.survey(scratch, is_key_given=True).notes.marks)
        backup_file.pack(scratch, scratch / "draft.zip", with_checksums=has_runs)
        _put_all_on_disk({scratch / "draft.zip": archive})


async def restore(archive: Path, data: Path | None) -> None:
    """Into a new data folder or, without one, into a cluster's unused database."""
    if data:
        _require_empty(data)
    with _scratch(data or Path(gettempdir()), folder_check.RESTORING) as scratch:
        backup_file.unpack(archive, scratch)
        _require_sound(scratch, f"{archive} is no whole backup: ")
        if found := folder_check.survey(scratch, is_key_given=True).mismatches:
            told = "; ".join(one.text.replace(f"{scratch}/", "") for one in found)
            raise CannotStart(f"{archive} is no whole backup: {told}")
        await bind_together(scratch)
        _empty_wals(scratch)
        if data:
            _put_all_on_disk({file: data / file.name for file in backup_file.members(scratch)})
        else:
            await migrate_installation(None)
            async with open_installation(None) as databases:
                if len(databases[SERVICE].parts) > 1:
                    raise CannotStart("the table logs are spread; restore to a new database")
                await next(iter(databases.values())).write(copying.files_to_cluster, scratch)


async def _bring_back_archived(data: Path | None, copy: Path) -> None:
    """Into the copy, which is then whole without the archive."""
    with open_archive(data) as archive:
        for service in stored_services():
            if _lists_pieces(database_file(copy, service)):
                async with open_database(service, copy) as database:
                    database.use_archive(archive)
                    try:
                        async for _ in bring_back(database, shelves_of(service)):
                            pass
                    except ArchiveFailed as failure:
                        advice = "To copy the databases alone, add --without-archive"
                        raise CannotStart(f"{failure}. {advice}") from None


def _lists_pieces(file: Path) -> bool:
    """The file may be an earlier release's."""
    if not file.exists():
        return False
    with _connect(file) as connection:
        has_list = connection.execute("PRAGMA table_info(archive_pieces)").fetchone()
        return bool(has_list and connection.execute("SELECT 1 FROM archive_pieces").fetchone())


def _require_new(archive: Path) -> None:
    if archive.exists():
        raise CannotStart(f"{archive} exists; name a new file")
    if not archive.parent.is_dir():
        raise CannotStart(f"there is no folder {archive.parent}")


def _require_empty(data: Path) -> None:
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    if names := sorted({path.name for path in data.iterdir()} - {"lost+found"}):
        raise CannotStart(f"{data} is not empty (it has {names[0]}); restore into a new folder")


def _require_every_file(data: Path) -> None:
    files = [database_file(data, service) for service in FIRST_SERVICES]
    missing = [file.name for file in files if not file.is_file()]
    if len(missing) == len(files):
        raise CannotStart(f"{data} holds no Pişti data; give --data as to `up`")
    if missing:
        raise CannotStart(f"{data} lacks {', '.join(missing)}, so a backup would not be whole")
    if any(map(is_frozen, files)):
        raise CannotStart(
            f"a backup locks the databases, so this user must be able to write in {data}"
        )


def _require_sound(folder: Path, place: str) -> None:
    for service in stored_services():
        if (file := database_file(folder, service)).exists() and (sign := damage_in(file)):
            raise _damaged(f"{place}{file.name}", sign)


def _damaged(name: str, sign: object) -> CannotStart:
    return CannotStart(f"{name} is damaged ({sign}). Restore an earlier backup.")


@contextmanager
def _scratch(inside: Path, prefix: str) -> Iterator[Path]:
    """A folder for the work, which goes whether that succeeds or not."""

    def cannot_write(reason: object) -> CannotStart:
        return CannotStart(f"cannot write in {inside}: {reason}. Nothing was changed.")

    try:
        with TemporaryDirectory(prefix=prefix, dir=inside) as folder:
            yield Path(folder)
    except OSError as error:
        if error.filename and prefix not in str(error.filename):
            raise
        raise cannot_write(error.strerror) from None
    except (sqlite3.Error, OperationalError, Unavailable) as error:
        cause = error.__cause__ if isinstance(error, Unavailable) else error
        cause = getattr(cause, "orig", cause)
        code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        if code not in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
            raise
        raise cannot_write(f"{cause}; is the disk full?") from None


def _connect(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(file, _LOCK_WAIT_SECONDS, isolation_level=None))


def _snapshot_folder(data: Path, copy: Path) -> None:
    # The busiest first: once it waits, the others fall quiet.
    services = sorted(stored_services(), key=lambda service: service != "table")
    files = [file for service in services if (file := database_file(data, service)).exists()]
    with ExitStack() as reading:
        readers = [reading.enter_context(_connect(file)) for file in files]
        # Writers wait only for the instant in which the snapshots begin.
        with ExitStack() as holding:
            for writer in [holding.enter_context(_connect(file)) for file in files]:
                writer.execute("BEGIN IMMEDIATE")
            for reader in readers:
                reader.execute("BEGIN")
                reader.execute("SELECT count(*) FROM sqlite_schema").fetchall()
        for file, reader in zip(files, readers, strict=True):
            with _connect(copy / file.name) as target:
                try:
                    reader.backup(target)
                except sqlite3.Error as error:
                    if error.sqlite_errorcode & 0xFF in _DAMAGE:
                        raise _damaged(str(file), error) from None
                    raise
    if (data / key_file.NAME).is_file():
        shutil.copy(data / key_file.NAME, copy)


def _empty_wals(folder: Path) -> None:
    """Closing a database does this too, but says nothing if the disk has no room for it."""
    for service in stored_services():
        if wal_of(file := database_file(folder, service)).exists():
            with _connect(file) as connection:
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()


def _put_all_on_disk(finals: dict[Path, Path]) -> None:
    try:
        for draft, final in finals.items():
            put_on_disk(draft, final)
    except BaseException:
        for draft, final in finals.items():
            if not draft.exists():
                final.unlink()
        raise
