"""The stored data, and the disk under it."""

import os
import shutil
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import Final

import asyncpg
from rich.filesize import decimal
from sqlalchemy.exc import DBAPIError

from pisti_cli.doctor.findings import Finding
from pisti_cli.doctor.keys import is_open_to_all
from pisti_integrity.cli_api import has_admin
from pisti_platform.refusals import Unavailable
from pisti_platform.storage import dead_letters
from pisti_platform.storage.damage import damage_seen_by
from pisti_platform.storage.database import Database
from pisti_platform.storage.migrate import is_up_to_date
from pisti_platform.storage.sqlite import database_file
from pisti_wiring.installation import folder_check
from pisti_wiring.installation.databases import find_mismatches, open_parts
from pisti_wiring.installation.mismatches import ADVICE
from pisti_wiring.services import stored_services
from pisti_wiring.spread import membership

_FULL_BYTES: Final = 50 * 10**6
_LOW_BYTES: Final = 10**9


async def check_data(data: Path | None) -> AsyncIterator[Finding]:
    findings = list(_of_folder(data)) if data else []
    if not any(finding.status == "problem" for finding in findings):
        findings += await _of_databases(data)
    for finding in findings or [Finding("ok", "The databases are whole and up to date.")]:
        yield finding


async def check_disk(data: Path) -> AsyncIterator[Finding]:
    free = shutil.disk_usage(_nearest_existing(data)).free
    files = [database_file(data, service) for service in stored_services()]
    used = sum(file.stat().st_size for file in files if file.exists())
    text = f"{decimal(free)} is free, and the databases take {decimal(used)}."
    if free < _FULL_BYTES:
        yield Finding("problem", text, "Make room now. On a full disk every match stops.")
    # A backup copies the databases, and then packs the copy.
    elif free < max(_LOW_BYTES, 2 * used):
        yield Finding("warning", text, "Keep 1 GB free, and twice what the databases take.")
    else:
        yield Finding("ok", text)


def _nearest_existing(path: Path) -> Path:
    return next(one for one in (path, *path.absolute().parents) if one.exists())


def _of_folder(data: Path) -> Iterator[Finding]:
    if not (nearest := _nearest_existing(data)).is_dir():
        yield Finding("problem", f"{nearest} is not a folder.", "Give --data as to `pisti up`.")
        return
    ours = [*data.glob("*.sqlite3*"), *data.glob("lock")]
    if barred := [one for one in (nearest, *ours) if not os.access(one, os.R_OK | os.W_OK)]:
        advice = "Run this as the server's user. If you did, give the files to it with chown."
        yield Finding("problem", f"This user cannot write to {barred[0]}.", advice)
    elif ours and data.stat().st_uid != os.geteuid():
        advice = "Run this as the server's user, to learn what that user cannot read."
        yield Finding("warning", f"{data} belongs to another user.", advice)
    if any(map(is_open_to_all, data.glob("*.sqlite3"))):
        text = "Every user of this machine can read the cards of running matches."
        yield Finding("warning", text, f"Run: chmod 700 {data}")


async def _of_databases(data: Path | None) -> list[Finding]:
    # The signing key has a check of its own.
    if data:
        mismatches = folder_check.survey(data, is_key_given=True).mismatches
    else:
        mismatches = await find_mismatches(None)
    if mismatches:
        return [Finding("problem", f"{one.text}.", ADVICE) for one in mismatches]
    stored = [one for one in stored_services() if not data or database_file(data, one).exists()]
    if not stored:
        advice = "`pisti up` will begin afresh there. If you have data, give its folder as --data."
        return [Finding("warning", f"{data} holds no data yet.", advice)]
    findings, behind = [], []
    for service in stored:
        async with open_parts(service, data) as database:
            try:
                if all([await part.read(is_up_to_date, service) for part in database.parts]):
                    findings += await _of_database(database)
                else:
                    behind.append(service)
            except (DBAPIError, asyncpg.PostgresError, Unavailable) as error:
                cause = error.__cause__ or error
                text = f"The {service} database cannot be read: {getattr(cause, 'orig', cause)}."
                advice = ADVICE if data else "PISTI_DATABASE_URL's role must reach every schema."
                findings.append(Finding("problem", text, advice))
    if unmade := [one for one in stored_services() if one not in stored]:
        text = f"The next start will make these databases: {', '.join(unmade)}."
        findings.append(Finding("ok", text))
    if behind:
        text = f"The next start will migrate these databases: {', '.join(behind)}."
        findings.append(Finding("warning", text, "Take a backup first. It is the only way back."))
    return findings


async def _of_database(database: Database) -> list[Finding]:
    service, findings = database.service, []
    if sign := await database.read(damage_seen_by):
        advice = "Stop the server, and restore a backup with `pisti restore`."
        return [Finding("problem", f"The {service} database is damaged ({sign}).", advice)]
    if letters := await database.read(dead_letters.read_all):
        text = f"Events that {service} could not handle: {len(letters)}."
        findings.append(Finding("warning", text, "See `pisti dead-letters list`."))
    if service == membership.SERVICE and (unused := membership.unused_beside(database)):
        text = f"No table logs lie in {', '.join(unused)}."
        findings.append(Finding("warning", text, "Run `pisti spread-logs`, or shorten the list."))
    if service == "integrity" and not await database.read(has_admin):
        advice = "Make one with `pisti admin create-admin NAME`."
        findings.append(Finding("warning", "There is no admin.", advice))
    return findings
