"""The zip file of a backup: a SQLite file for each service, a key perhaps, and their checksums."""

import hashlib
import shutil
import struct
import zlib
from pathlib import Path
from typing import Final
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pisti_platform.settings import CannotStart
from pisti_platform.storage import key_file
from pisti_platform.storage.sqlite import database_file
from pisti_wiring.services import FIRST_SERVICES, stored_services

_FORMAT_MEMBER: Final = "format"
_FORMAT: Final = b"pisti-backup/1\n"
# As `sha256sum` writes it. The first release's backups have none.
_CHECKSUMS_MEMBER: Final = "SHA256SUMS"
_MOST_CHECKSUM_BYTES: Final = 65_536
# What `zipfile` raises for garbled headers and data.
_GARBLED: Final = (BadZipFile, zlib.error, struct.error, EOFError, RuntimeError, ValueError)


def members(folder: Path) -> list[Path]:
    return [file for file in _possible_members(folder) if file.exists()]


def pack(folder: Path, archive: Path, *, with_checksums: bool) -> None:
    archive.touch(0o600)
    with ZipFile(archive, "w", ZIP_DEFLATED, strict_timestamps=False) as packed:
        packed.writestr(_FORMAT_MEMBER, _FORMAT)
        if with_checksums:
            packed.writestr(_CHECKSUMS_MEMBER, b"".join(map(_checksum_line, members(folder))))
        for file in members(folder):
            packed.write(file, file.name)


def unpack(archive: Path, folder: Path) -> None:
    wanted = {file.name: file for file in _possible_members(folder)}
    try:
        with ZipFile(archive) as packed:
            if any(member.header_offset < 0 for member in packed.infolist()):
                raise BadZipFile("its list of contents is garbled")
            names = set(packed.namelist()) - {_CHECKSUMS_MEMBER}
            if _FORMAT_MEMBER not in names:
                raise BadZipFile("it was not made by `pisti backup`")
            is_known = _read(packed, _FORMAT_MEMBER, len(_FORMAT) + 1) == _FORMAT
            if not is_known or names - {_FORMAT_MEMBER, *wanted}:
                raise CannotStart(f"{archive} was changed, or made by a newer release of Pişti")
            if missing := {database_file(folder, one).name for one in FIRST_SERVICES} - names:
                raise BadZipFile(f"it lacks {', '.join(sorted(missing))}")
            for name in sorted(names - {_FORMAT_MEMBER}):
                _extract(packed, wanted[name])
            if _CHECKSUMS_MEMBER in packed.namelist():
                _verify(folder, _read(packed, _CHECKSUMS_MEMBER, _MOST_CHECKSUM_BYTES))
    except _GARBLED as error:
        raise CannotStart(f"{archive} is no whole backup: {error}") from None


def _possible_members(folder: Path) -> list[Path]:
    return [*(database_file(folder, one) for one in stored_services()), folder / key_file.NAME]


def _read(packed: ZipFile, name: str, most_bytes: int) -> bytes:
    with packed.open(name) as member:
        return member.read(most_bytes)


def _extract(packed: ZipFile, file: Path) -> None:
    file.touch(0o600)
    try:
        with packed.open(file.name) as member, file.open("wb") as copy:
            shutil.copyfileobj(member, copy)
    except _GARBLED as error:
        raise BadZipFile(f"{file.name} is damaged: {error}") from None


def _checksum_line(file: Path) -> bytes:
    with file.open("rb") as stream:
        return f"{hashlib.file_digest(stream, 'sha256').hexdigest()}  {file.name}\n".encode()


def _verify(folder: Path, checksums: bytes) -> None:
    differing = set(checksums.splitlines(keepends=True)) ^ set(map(_checksum_line, members(folder)))
    if names := {line.rpartition(b" ")[2].strip().decode(errors="replace") for line in differing}:
        raise BadZipFile(
            f"{', '.join(sorted(names))} is damaged, or is not the file that was saved"
        )
