"""The orders that wait for a table's owner. Each can be carried out twice to no further effect."""

from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum
from itertools import groupby
from typing import Final, NamedTuple

from sqlalchemy import bindparam, exists, or_, select

from pisti_contracts.table_pb2 import TableSpec
from pisti_platform.ids import shard_of
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.statements import is_among
from pisti_table.log.owned_rows import first_owned, paged
from pisti_table.schema import matches, orders, shard_leases


class Kind(StrEnum):
    OPEN = "open"
    VOID_UNLESS_OPENED = "void_unless_opened"
    LEAVE = "leave"
    # Support's void is stored already. This tells a table that is in memory.
    SHOW_VOIDED = "show_voided"


class Order(NamedTuple):
    table_id: str
    kind: str
    # Of the player who leaves.
    account_id: str
    shard: int
    # A TableSpec, for a table that may not exist.
    spec: bytes
    trace: str
    ordered_at_ms: int
    due_at_ms: int
    failures: int = 0
    error: str = ""


# In place of an error: the order waits for its table, which is no failure.
TOO_EARLY: Final = "too_early"
# Fewer can come from outages and changes of owner, which are nobody's fault.
STUCK_AFTER_FAILURES: Final = 5

_FIRST_PAUSE_MS: Final = 500
_LONGEST_PAUSE_MS: Final = 60_000
# A table that has not opened by then can only open as void.
WAIT_FOR_TABLE_MS: Final = 86_400_000

_EXISTS: Final = select(matches.c.table_id).where(matches.c.table_id == bindparam("table_id"))
_DUE: Final = paged(
    select(orders)
    .where(
        # One that is due too far ahead dates from before a step back of the clock.
        ~orders.c.due_at_ms.between(bindparam("put_off_from"), bindparam("put_off_to")),
        or_(
            orders.c.kind != Kind.LEAVE,
            exists().where(matches.c.table_id == orders.c.table_id),
            orders.c.ordered_at_ms < bindparam("stale_before"),
            # The shard's tables lie in another database, so only their owner can tell.
            ~exists().where(shard_leases.c.shard == orders.c.shard),
        ),
    )
    .order_by(orders.c.due_at_ms, orders.c.ordered_at_ms, *orders.primary_key)
)
_LEAVERS: Final = (
    select(orders.c.table_id, orders.c.account_id)
    .where(is_among(orders.c.table_id, "table_ids"), orders.c.kind == Kind.LEAVE)
    .order_by(orders.c.account_id)
)
_IS_IT: Final = [column == bindparam(f"its_{column.name}") for column in orders.primary_key]
_REMOVE: Final = orders.delete().where(*_IS_IT)
_UPDATE: Final = orders.update().where(*_IS_IT)


def add(
    transaction: Transaction,
    kind: Kind,
    table_id: str,
    now_ms: int,
    *,
    account_id: str = "",
    spec: bytes = b"",
) -> None:
    shard, trace = shard_of(table_id), transaction.trace
    order = Order(table_id, kind, account_id, shard, spec, trace, now_ms, due_at_ms=0)
    transaction.insert_rows(orders, [order], skipping=True)


def add_unless_opened(transaction: Transaction, kind: Kind, spec: TableSpec, now_ms: int) -> None:
    if not transaction.execute(_EXISTS, table_id=spec.table_id).first():
        add(transaction, kind, spec.table_id, now_ms, spec=spec.SerializeToString())


def due(transaction: Transaction, leases: Collection[int], now_ms: int, most: int) -> list[Order]:
    """An order to leave waits for its table. Those that have failed come last."""
    rows = first_owned(
        transaction,
        _DUE,
        leases,
        most,
        put_off_from=now_ms + 1,
        put_off_to=now_ms + _LONGEST_PAUSE_MS,
        stale_before=now_ms - WAIT_FOR_TABLE_MS,
    )
    return [Order(*row) for row in rows]


def leavers(transaction: Transaction, table_ids: Sequence[str]) -> dict[str, list[str]]:
    by_table: dict[str, list[str]] = {table_id: [] for table_id in table_ids}
    for table_id, account_id in transaction.execute(_LEAVERS, table_ids=table_ids):
        by_table[table_id].append(account_id)
    return by_table


def read_all(transaction: Transaction) -> list[Order]:
    return [Order(*row) for row in transaction.execute(select(orders).order_by(orders.c.table_id))]


def note_results(
    transaction: Transaction, results: Iterable[tuple[Order, str | None]], now_ms: int
) -> None:
    """An order goes if it has no error. Else it is put off, for longer each time."""
    # In one order, as an old owner and a new one may both be here.
    ordered = sorted(results, key=lambda result: result[0])
    for is_done, run in groupby(ordered, key=lambda result: result[1] is None):
        values = [_key(order) | _put_off(order, error, now_ms) for order, error in run]
        transaction.connection.execute(_REMOVE if is_done else _UPDATE, values)


def _key(order: Order) -> dict[str, object]:
    return {f"its_{column.name}": getattr(order, column.name) for column in orders.primary_key}


def _put_off(order: Order, error: str | None, now_ms: int) -> dict[str, object]:
    if error is None:
        return {}
    pause_ms = min(_FIRST_PAUSE_MS << min(order.failures, 10), _LONGEST_PAUSE_MS)
    failures = order.failures + (error != TOO_EARLY)
    return {"due_at_ms": now_ms + pause_ms, "failures": failures, "error": error}
