"""The log of a match that is over, as one compressed value in place of its rows.

A MatchSealed holds the whole log, and the outbox keeps it for good. So a log whose seal is
published in the same commit only names that event. Any other has a value of its own.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Final, NamedTuple

from google.protobuf.message import DecodeError
from sqlalchemy import bindparam, select

from pisti_contracts.packing import pack, unpack
from pisti_contracts.table_pb2 import MatchSealed
from pisti_matchlog.entries import Entry, from_stored, to_stored
from pisti_matchlog.seal import is_whole
from pisti_platform.archive.values import Values
from pisti_platform.ids import shard_of
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.statements import is_among
from pisti_platform.topics import topic_of
from pisti_table.log import fence
from pisti_table.schema import match_log, sealed_logs, seals

_LOG: Final = sealed_logs.c
SHELF: Final = Values("logs", _LOG.table_id, _LOG.packed, _LOG.sealed_at_ms, _LOG.shard)

_TOPIC: Final = topic_of(MatchSealed)
_ONE: Final = select(sealed_logs).where(sealed_logs.c.table_id == bindparam("table_id"))
_DROP_ROWS: Final = match_log.delete().where(is_among(match_log.c.table_id, "table_ids"))


class Sealing(NamedTuple):
    table_id: str
    # To publish, unless the match has its seal.
    event: MatchSealed | None
    # What can take the place of the rows. None leaves them as they are.
    packed: bytes | None = None
    # Whether that is the event.
    is_event_packed: bool = False


def sealing_of(table_id: str, entries: Sequence[Entry], event: MatchSealed | None) -> Sealing:
    """A damaged log keeps its rows, as evidence."""
    if event is not None and event.record and event.entries:
        return Sealing(table_id, event, pack(event), is_event_packed=True)
    if not is_whole(entries):
        return Sealing(table_id, event)
    log = MatchSealed(table_id=table_id, entries=to_stored(entries))
    return Sealing(table_id, event, pack(log))


def write(transaction: Transaction, sealings: Collection[Sealing], now_ms: int) -> None:
    """Any number of replicas may do it for one match, and it is published once."""
    # A replica that is stopping, or was frozen, must not publish in a place that a shard has left.
    epochs = fence.epochs(transaction, (one.table_id for one in sealings))
    sealings = [one for one in sealings if epochs[one.table_id] is not None]
    rows: list[tuple[object, ...]] = []
    due = _mark_published(transaction, [one.table_id for one in sealings if one.event is not None])
    in_order = sorted(sealings, key=lambda one: (shard_of(one.table_id), one.table_id))
    for table_id, event, packed, is_event_packed in in_order:
        position = None
        if event is not None and table_id in due:
            due.remove(table_id)
            if packed and is_event_packed:
                position = transaction.emit_packed(table_id, event, packed)
            else:
                transaction.emit(table_id, event)
        if packed:
            own = None if position else packed
            rows.append((table_id, shard_of(table_id), now_ms, position, own))
    if rows:
        transaction.insert_rows(sealed_logs, rows, skipping=True)
        transaction.execute(_DROP_ROWS, table_ids=[row[0] for row in rows])


def read(transaction: Transaction, table_id: str) -> list[Entry] | None:
    """None if the log is not sealed. A damaged value has no entries, which the audit reports."""
    if (row := transaction.execute(_ONE, table_id=table_id).first()) is None:
        return None
    log = MatchSealed()
    with suppress(DecodeError, TypeError):  # SQLite lets an edit put any type in any column.
        if row.seal_position is None:
            log = unpack(SHELF.read(transaction, table_id, row.packed))
        elif envelope := outbox.read_one(
            transaction, _TOPIC.source, _TOPIC.shard_for(table_id), row.seal_position
        ):
            log = MatchSealed.FromString(envelope.payload)
    return from_stored(log.entries) if log.table_id == table_id else []


def _mark_published(transaction: Transaction, table_ids: Sequence[str]) -> set[str]:
    """Gives those that were not marked yet."""
    if not table_ids:
        return set()
    marks = transaction.insert(seals).values([{"table_id": one} for one in sorted(table_ids)])
    new = marks.on_conflict_do_nothing().returning(seals.c.table_id)
    return set(transaction.execute(new).scalars())
