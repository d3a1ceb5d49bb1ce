"""Checks that a data folder is whole. It changes no database, and the server may be running."""

import fcntl
import os
import sqlite3
import struct
import zlib
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import Final, NamedTuple

from pisti_platform.settings import CannotStart
from pisti_platform.storage.sqlite import AS_IT_LIES, database_file, is_frozen, wal_of
from pisti_wiring.installation import folder_notes, key_check, mismatches
from pisti_wiring.installation.folder_notes import Notes
from pisti_wiring.installation.mismatches import Mismatch
from pisti_wiring.installation.runs import Mark, Part, latest_marks, read_part
from pisti_wiring.services import FIRST_SERVICES, stored_services

# Begins the name of the folder in which a restore does its work.
RESTORING: Final = ".pisti-restore-"

_BUSY_SECONDS: Final = 30
_WAL_HEADER_BYTES: Final = 32
# In a -shm file: how many frames the WAL has, and how many of them the main file has too.
_FRAME_COUNTS: Final = struct.Struct("=16xI76xI")


class Survey(NamedTuple):
    mismatches: list[Mismatch]
    # All that is known of how far the databases had come.
    notes: Notes


def lock(data: Path) -> int:
    """Makes the folder if need be, and keeps other servers out until the descriptor is closed."""
    try:
        # Private, as it holds password hashes, live seeds and the signing key.
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor = os.open(data / "lock", os.O_CREAT | os.O_RDWR, 0o600)
    except OSError as error:
        raise CannotStart(f"cannot use {data} as a data folder: {error.strerror}") from None
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        os.close(descriptor)
        if isinstance(error, BlockingIOError):
            raise CannotStart(f"another `pisti up` is using {data}") from None
        raise CannotStart(f"cannot lock {data}: {error.strerror}") from None
    return descriptor


def survey(data: Path, *, is_key_given: bool, is_starting: bool = False) -> Survey:
    files = {service: database_file(data, service) for service in stored_services()}
    if any(data.glob(f"{RESTORING}*")) and not any(map(Path.exists, files.values())):
        raise CannotStart(f"a restore into {data} did not finish; empty it, and restore again")
    notes = folder_notes.read(data)
    # First, since opening such a database would wipe out the sign.
    if lost := [
        Mismatch(service, f"{wal_of(file)} held commits, and is missing or empty")
        for service, file in files.items()
        if _has_lost_its_wal(file)
    ]:
        return Survey(lost, notes)
    headers = {service: _run_in_header(file) for service, file in files.items()}
    parts, unreadable = _read_parts(files)
    # A copy from an earlier release lacks the services that were added since.
    noted = notes.marks.keys() - {s for s in parts if parts[s].absence and s not in FIRST_SERVICES}
    if noted and all(_is_replaced(parts.get(s), notes.marks[s]) for s in noted):
        notes = Notes({}, {})
    found = unreadable + mismatches.find(parts, notes.marks)
    found = found or _strangers_to_their_wal(parts, headers, notes)
    if not is_key_given:
        found += key_check.mismatches(data, parts.values(), is_needed=is_starting)
    marks = latest_marks(notes.marks, *(part.seen for part in parts.values()))
    return Survey(found, notes._replace(marks=marks))


def header_for(mark: Mark) -> int:
    """What a run leaves in its database's `user_version`."""
    return zlib.crc32(mark.run_id.encode()) >> 1


def _read_parts(files: Mapping[str, Path]) -> tuple[dict[str, Part], list[Mismatch]]:
    """Twice, as the server may write: all that is said of a database is read before it is."""
    parts: dict[str, Part] = {}
    unreadable = {}
    for service in [*files, *files]:
        try:
            part = _read(files[service])
        except (sqlite3.Error, ValueError, TypeError, AttributeError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
                raise CannotStart(
                    f"cannot open {files[service]}: {error}; "
                    "check that the disk has room, and that this user may write there"
                ) from None
            text = f"cannot open {files[service]}: {error}"
            unreadable[service] = Mismatch(service, text, is_unreadable=True)
            part = Part(str(files[service]), runs=None)
        if earlier := parts.get(service):
            part = replace(part, seen=earlier.seen, cursors=earlier.cursors)
        parts[service] = part
    return parts, list(unreadable.values())


def _read(file: Path) -> Part:
    if not _size(file):
        # Not opened, as SQLite would delete a WAL beside it.
        return Part(str(file), "is empty" if file.exists() else "is missing")
    # On closing, a writer would move the WAL into a file that it may not belong to. Where there is
    # no WAL, a reader would leave an empty one behind.
    mode = "mode=ro" if wal_of(file).exists() else "mode=rw"
    with _connect(file, AS_IT_LIES if is_frozen(file) else mode) as connection:
        connection.execute("BEGIN")
        tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_schema")]
        return read_part(
            str(file), tables, lambda query: connection.execute(query.format("")).fetchall()
        )


def _connect(file: Path, how: str) -> closing[sqlite3.Connection]:
    uri = f"{file.absolute().as_uri()}?{how}"
    return closing(sqlite3.connect(uri, _BUSY_SECONDS, isolation_level=None, uri=True))


def _size(file: Path) -> int:
    try:
        return file.stat().st_size
    except FileNotFoundError:
        return 0


def _has_lost_its_wal(file: Path) -> bool:
    """SQLite deletes the index of a WAL before the WAL, so an index must not be left alone."""

    def has_frames() -> bool:
        return _size(wal_of(file)) > _WAL_HEADER_BYTES

    index = file.with_name(f"{file.name}-shm")
    if has_frames() or not _size(file):
        return False
    with suppress(FileNotFoundError, struct.error), index.open("rb") as stream:
        written, copied = _FRAME_COUNTS.unpack(stream.read(_FRAME_COUNTS.size))
        # Looked at again, as a server may have started or stopped meanwhile.
        return bool(written > copied) and not has_frames() and index.exists()
    return False


def _run_in_header(file: Path) -> int | None:
    """From the main file alone. None without a WAL, or in the middle of a checkpoint."""
    if _size(wal_of(file)):
        with suppress(sqlite3.Error), _connect(file, AS_IT_LIES) as connection:
            return int(connection.execute("PRAGMA user_version").fetchone()[0])
    return None


def _strangers_to_their_wal(
    parts: Mapping[str, Part], headers: Mapping[str, int | None], notes: Notes
) -> list[Mismatch]:
    """A WAL that a crash left makes any file put beside it look like the right one."""
    return [
        Mismatch(
            service, f"{part.name} is from another moment than its -wal file", is_unreadable=True
        )
        for service, part in parts.items()
        if (since := notes.checkpointed.get(service))
        and headers[service] is not None
        and headers[service]
        not in [header_for(mark) for mark in (part.runs or {}).values() if mark.number >= since]
    ]


def _is_replaced(part: Part | None, mark: Mark) -> bool:
    """If that holds for all, a whole copy was put back, and the notes are not about it."""
    return bool(part and not part.absence and part.runs is not None and not part.has_run(mark))
