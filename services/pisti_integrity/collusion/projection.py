"""Compares the sittings and meetings with what was published, and remakes them."""

from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from typing import Final, NamedTuple

import orjson
from sqlalchemy import select

from pisti_contracts.table_pb2 import TableClosed
from pisti_integrity import schema
from pisti_integrity.collusion import store
from pisti_integrity.collusion.rules.readings import Reading, Sitting
from pisti_platform.inspection import Inspection
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Transaction

_MATCHES_PER_STEP: Final = 100


class _Snapshot(NamedTuple):
    heard: outbox.Positions
    rows_by_table: dict[str, set[Sitting | store.Meeting]]
    garbled: set[str]


async def audit(inspection: Inspection) -> AsyncIterator[str]:
    stored = await inspection.database.read(_snapshot)
    due = await _published(inspection, stored.heard)
    for table_id in sorted(due.keys() | stored.rows_by_table.keys()):
        seated = due.get(table_id, [])
        if {*seated, *store.meetings_of(seated)} != stored.rows_by_table.get(table_id, set()):
            yield f"table {table_id} is not watched for collusion as it was published"
    for table_id in sorted(stored.garbled):
        yield f"table {table_id} has a garbled reading for collusion"


async def rebuild(inspection: Inspection, progress: Callable[[int, int], None]) -> None:
    """The readings are dropped, and the running service makes them again at its own pace."""
    stored = await inspection.database.read(_snapshot)
    due = await _published(inspection, stored.heard)
    table_ids = sorted(due.keys() | stored.rows_by_table.keys())
    progress(0, len(table_ids))
    for start in range(0, len(table_ids), _MATCHES_PER_STEP):
        step = table_ids[start : start + _MATCHES_PER_STEP]
        await inspection.database.write(_restore, step, due)
        progress(start + len(step), len(table_ids))


async def _published(inspection: Inspection, heard: outbox.Positions) -> dict[str, list[Sitting]]:
    return {
        closed.spec.table_id: seated
        async for closed in inspection.published(TableClosed, up_to=heard)
        if (seated := store.sittings_at(closed))
    }


def _snapshot(transaction: Transaction) -> _Snapshot:
    stored = _Snapshot(
        outbox.read_cursors(transaction, "integrity", "table"), defaultdict(set), set()
    )
    for row in transaction.execute(select(schema.sittings)):
        stored.rows_by_table[row.table_id].add(Sitting(*row[: len(store.FACTS)]))
        try:
            if row.reading is not None:
                Reading.from_json(orjson.loads(row.reading))
        except (ValueError, TypeError):
            stored.garbled.add(row.table_id)
    for row in transaction.execute(select(schema.meetings)):
        stored.rows_by_table[row.table_id].add(store.Meeting(*row))
    return stored


def _restore(
    transaction: Transaction, table_ids: Sequence[str], due: Mapping[str, list[Sitting]]
) -> None:
    for table in (schema.sittings, schema.meetings):
        transaction.execute(table.delete().where(table.c.table_id.in_(table_ids)))
    for table_id in table_ids:
        store.add(transaction, due.get(table_id, []))
