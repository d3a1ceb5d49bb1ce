"""Makes a set of databases one installation, whatever each knew of the others before."""

import os
from contextlib import ExitStack
from pathlib import Path

from sqlalchemy import bindparam

from pisti_platform import settings
from pisti_platform.storage import key_file, outbox, schema
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.sqlite import database_file
from pisti_platform.topics import shards_of
from pisti_wiring.installation import folder_check, folder_notes, runs
from pisti_wiring.installation.databases import (
    find_mismatches,
    migrate_unchecked,
    open_database,
    open_parts,
)
from pisti_wiring.installation.folder_runs import migrate_and_begin
from pisti_wiring.installation.mismatches import Mismatch
from pisti_wiring.services import stored_services
from pisti_wiring.spread import moving


async def bind_together(data: Path | None) -> None:
    """Migrates each and begins a run in it, so that no earlier copy of one fits the others."""
    marks, key_digest = {}, key_file.digest_in(data) if data else ""
    for service in stored_services():
        async with open_database(service, data) as database:
            marks[service] = await database.write(migrate_and_begin, service, {}, key_digest)
    for service in marks:
        async with open_database(service, data) as database:
            await database.write(_note, marks[service], marks)


async def losses(data: Path | None) -> list[Mismatch]:
    """What would keep the installation from starting."""
    if data is None:
        return await find_mismatches(None, may_be_moving=True)
    is_key_given = settings.load(key_file.KeySettings).is_given
    return folder_check.survey(data, is_key_given=is_key_given, is_starting=True).mismatches


async def accept_losses(data: Path | None, lost: list[Mismatch]) -> None:
    """Goes on with what there is. What is missing begins empty."""
    with ExitStack() as held:
        if data:
            held.callback(os.close, folder_check.lock(data))
            _clear_the_way(data, lost)
        else:
            await moving.accept_loss()
        await migrate_unchecked(data)
        heads = {}
        for service in stored_services():
            async with open_parts(service, data) as database:
                heads[service] = await outbox.heads_of(database)
        for service in heads:
            async with open_parts(service, data) as database:
                for part in database.parts:
                    await part.write(_step_back, heads)
        # Last, so that a crash on the way leaves the start refused.
        await bind_together(data)


def _clear_the_way(data: Path, lost: list[Mismatch]) -> None:
    for one in lost:
        if one.is_unreadable:
            file = database_file(data, one.part)
            raise settings.CannotStart(f"{file} cannot be used; move it and its -wal file away")
    if not key_file.digest_in(data):
        (data / key_file.NAME).unlink(missing_ok=True)
    (data / folder_notes.NAME).unlink(missing_ok=True)


def _note(transaction: Transaction, own: runs.Mark, marks: runs.Marks) -> None:
    run = schema.runs.update().where(schema.runs.c.number == own.number)
    transaction.execute(run.values(seen=runs.as_json(marks)))


def _step_back(transaction: Transaction, heads: dict[str, outbox.Positions]) -> None:
    """Lost positions will be given to new events, which a consumer must not take for repeats."""
    cursors = schema.cursors
    ahead = cursors.update().where(
        cursors.c.source == bindparam("of"),
        cursors.c.shard == bindparam("at"),
        cursors.c.position > bindparam("head"),
    )
    for source, positions in heads.items():
        for shard in shards_of(source):
            head = positions.get(shard, 0)
            transaction.execute(
                ahead.values(position=bindparam("head")), of=source, at=shard, head=head
            )
    transaction.execute(cursors.delete().where(cursors.c.reader == outbox.RELAY))
