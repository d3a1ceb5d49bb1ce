"""Checks every match's log against the rules, its seeds, its projection and what was published.

A fault names a place in the log and never a card, since the match may still be running.
"""

from collections import defaultdict
from collections.abc import AsyncIterator, Iterator

from google.protobuf.message import Message
from sqlalchemy import select

from pisti_contracts.matchmaking_pb2 import TableFormed
from pisti_contracts.table_pb2 import HandEnded, HandStarted, MatchSealed, TableOpened
from pisti_matchlog.checks import step_fault, steps_that_fold
from pisti_platform.inspection import Inspection
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Transaction
from pisti_table.log import store as log_store
from pisti_table.log.publications import publication
from pisti_table.schema import matches


async def audit(inspection: Inspection) -> AsyncIterator[str]:
    faults, heard = await inspection.snapshot(_faults)
    for fault in faults:
        yield fault
    opened = {one.spec.table_id: one.spec async for one in inspection.published(TableOpened)}
    async for formed in heard.events(TableFormed):
        spec = opened.get(formed.spec.table_id)
        if spec and not spec.open_by_ms:  # It was called off before it heard of itself.
            formed.spec.ClearField("open_by_ms")
        if spec != formed.spec:
            yield f"table {formed.spec.table_id} was not opened as it was formed"


def _faults(transaction: Transaction) -> list[str]:
    published: defaultdict[str, list[tuple[str, bytes]]] = defaultdict(list)
    for envelope in outbox.read_all(transaction, "table"):
        if envelope.type != MatchSealed.DESCRIPTOR.full_name:
            published[envelope.key].append((envelope.type, envelope.payload))
    return [
        f"table {table_id}: {fault}"
        for table_id in sorted({*log_store.table_ids(transaction), *published})
        for fault in _table_faults(transaction, table_id, published[table_id])
    ]


def _table_faults(
    transaction: Transaction, table_id: str, published: list[tuple[str, bytes]]
) -> Iterator[str]:
    entries = log_store.read_log(transaction, table_id)
    if not entries or [entry.position for entry in entries] != list(range(1, len(entries) + 1)):
        yield "entries are missing from its log"
        return
    steps = steps_that_fold(entries)
    if len(steps) < len(entries):
        yield f"entry {len(steps) + 1} cannot be read, or breaks the rules"
        return
    for step in steps:
        if fault := step_fault(step):
            yield f"entry {step.entry.position}: {fault}"

    row = transaction.execute(select(matches).where(matches.c.table_id == table_id)).first()
    if row is None or row._asdict() != log_store.summary(steps[-1].after):
        yield "its projected score differs from its log"
    if not _agree([event for step in steps if (event := publication(step)) is not None], published):
        yield "what was published differs from its log"


def _agree(due: list[Message], published: list[tuple[str, bytes]]) -> bool:
    """A replica of the first release publishes no hand's start or end, so any may be missing."""
    left = published[::-1]
    for event in due:
        name, payload = left[-1] if left else ("", b"")
        if name == event.DESCRIPTOR.full_name and event == type(event).FromString(payload):
            left.pop()
        elif not isinstance(event, HandStarted | HandEnded):
            return False
    return not left
