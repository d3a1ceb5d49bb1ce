"""Audits one service: the tables that every database has, and then the service's own checks."""

from collections.abc import AsyncIterator, Mapping

from google.protobuf.message import DecodeError
from sqlalchemy import func, select
from sqlalchemy.exc import DatabaseError, InvalidRequestError

from pisti_platform.archive import checks as archive_checks
from pisti_platform.archive.pieces import Piece
from pisti_platform.auditing.checkpoint import Checkpoint, Notes
from pisti_platform.auditing.workspace import Workspace
from pisti_platform.inspection import Inspection
from pisti_platform.refusals import Unavailable
from pisti_platform.storage import outbox, schema
from pisti_platform.storage.damage import damage_seen_by
from pisti_platform.storage.database import Database, Transaction
from pisti_wiring.services import offered_by, stored_services


async def faults_of(
    service: str, everyone: Mapping[str, Database], workspace: Workspace | None = None
) -> AsyncIterator[str]:
    """Without a workspace, and so without a checkpoint, it checks everything."""
    database = everyone[service]
    try:
        with Inspection(database, everyone, workspace).workspace() as shared:
            async for fault in _faults(Inspection(database, everyone, shared), shared):
                yield fault
    except (DatabaseError, DecodeError, Unavailable) as error:
        yield f"cannot be read: {getattr(error, 'orig', error)}"
    except (InvalidRequestError, TypeError, ValueError) as error:
        # Without its text, which might quote a card.
        yield f"cannot be read: a row is missing or garbled ({type(error).__name__})"


async def _faults(inspection: Inspection, workspace: Workspace) -> AsyncIterator[str]:
    database = inspection.database
    for part in database.parts:
        for fault in await part.read(_storage_faults):
            yield fault
    async for fault in _archive_faults(database, workspace.checkpoint):
        yield fault
    cursors = await database.read(_cursors)
    sources = {one[1] for one in cursors}.intersection(stored_services())
    heads = {source: await inspection.heads(source) for source in sources}
    for reader, source, shard, position in cursors:
        if position > heads.get(source, {}).get(shard, 0):
            yield f"{reader} has handled events that {source} no longer has, in shard {shard}"
    if own := offered_by(database.service, "audit"):
        async for fault in own.audit(inspection):
            yield fault


async def has_kept_its_pieces(database: Database, checkpoint: Checkpoint) -> bool:
    """Whether it still lists those that an audit saw, as an unchanged row may point into one."""
    noted = _noted_pieces(database, checkpoint)
    kept = 0
    async for piece in _pieces(database):
        kept += noted.get(piece.name, "") == [piece.last_position, piece.size]
    return kept == sum(1 for _ in noted)


async def _archive_faults(database: Database, checkpoint: Checkpoint) -> AsyncIterator[str]:
    """Every object is read until all were once found whole. After that their ETags will do."""
    name = f"{database.service}.(archive)"
    was_whole, is_whole = bool(checkpoint.take(name)), True
    async for fault in archive_checks.faults(database, is_full=not was_whole):
        is_whole = False
        yield fault
    checkpoint.put(name, was_whole or is_whole)
    noted = _noted_pieces(database, checkpoint)
    async for piece in _pieces(database):
        noted.put(piece.name, "", [piece.last_position, piece.size])


def _noted_pieces(database: Database, checkpoint: Checkpoint) -> Notes:
    return Notes(checkpoint, f"{database.service}.(pieces)")


async def _pieces(database: Database) -> AsyncIterator[Piece]:
    for part in database.parts:
        async for piece in archive_checks.listed(part):
            yield piece


def _cursors(transaction: Transaction) -> list[tuple[str, str, int, int]]:
    return [tuple(row) for row in transaction.execute(select(schema.cursors))]


def _storage_faults(transaction: Transaction) -> list[str]:
    faults = []
    if sign := damage_seen_by(transaction):
        faults.append(f"the file is damaged: {sign}")
    rows = schema.outbox.c
    counts = select(rows.shard, func.count(), func.max(rows.position)).group_by(rows.shard)
    stored = {shard: (count, last) for shard, count, last in transaction.execute(counts)}
    trimmed = outbox.trimmed(transaction)
    for shard, head in outbox.heads(transaction).items():
        mark = trimmed.get(shard, 0)
        if stored.get(shard, (0, mark)) != (head - mark, head):
            faults.append(
                f"outbox shard {shard} should hold exactly the events {mark + 1} to {head}"
            )
    for letter in transaction.execute(select(schema.dead_letters)):
        faults.append(f"event {letter.id} was dead-lettered by {letter.reader}: {letter.error}")
    return faults
