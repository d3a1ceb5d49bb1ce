"""Remakes the projected scores from the logs."""

from sqlalchemy import select

from pisti_contracts.table_pb2 import TableClosed
from pisti_matchlog.state import rebuild
from pisti_platform.ids import shard_of
from pisti_platform.inspection import Inspection
from pisti_platform.projections import Progress, in_steps
from pisti_platform.refusals import Conflict
from pisti_platform.settings import CannotStart
from pisti_platform.storage.database import Transaction
from pisti_table.log import store as log_store
from pisti_table.schema import leases, matches


async def _rebuild_matches(inspection: Inspection, progress: Progress) -> None:
    """A table at a time, so that running matches wait only briefly."""
    ended = {closed.spec.table_id async for closed in inspection.published(TableClosed)}
    table_ids, damaged = await inspection.database.read(log_store.table_ids), []
    for [table_id] in in_steps(table_ids, progress, size=1):
        try:
            await inspection.database.write(_project_again, table_id, table_id in ended)
        except Conflict:
            damaged.append(table_id)
    if damaged:
        raise CannotStart(f"all were remade but those with a damaged log: {', '.join(damaged)}")


def _project_again(transaction: Transaction, table_id: str, has_ended: bool) -> None:
    # Appends share this row's lock, so none can slip between our read and our write.
    transaction.execute(
        select(leases).where(leases.c.shard == shard_of(table_id)).with_for_update()
    )
    if table := rebuild(log_store.read_log(transaction, table_id), has_ended=has_ended):
        log_store.project(transaction, table)
    else:
        transaction.execute(matches.delete().where(matches.c.table_id == table_id))


PROJECTIONS = {"matches": _rebuild_matches}
