"""The tables that chat has heard of, and their bots' names, which no event holds."""

from collections.abc import Collection, Mapping, Sequence
from typing import Final

import orjson
from sqlalchemy import bindparam, func, select

from pisti_chat.schema import bot_names, seatings, seatings_horizon
from pisti_chat.tables import rules
from pisti_chat.tables.rules import Seating, TableEvent
from pisti_platform.storage.database import AnyRow, Transaction
from pisti_platform.storage.statements import is_among

_LOCKED: Final = (
    select(seatings)
    .where(is_among(seatings.c.table_id, "ids"))
    .order_by(seatings.c.table_id)
    .with_for_update()
)
_FIND: Final = select(seatings).where(seatings.c.table_id == bindparam("table_id"))
_BOT_NAMES: Final = select(bot_names.c.names).where(bot_names.c.table_id == bindparam("table_id"))


def find(transaction: Transaction, table_id: str) -> Seating | None:
    row = transaction.execute(_FIND, table_id=table_id).first()
    return _seating(row) if row else None


def find_all(transaction: Transaction) -> dict[str, Seating]:
    return {row.table_id: _seating(row) for row in transaction.execute(select(seatings))}


def find_locked(transaction: Transaction, table_ids: Collection[str]) -> dict[str, Seating]:
    rows = transaction.execute(_LOCKED, ids=list(table_ids))
    return {row.table_id: _seating(row) for row in rows}


def apply(transaction: Transaction, events: Sequence[TableEvent]) -> None:
    found = find_locked(transaction, set(map(rules.table_id_of, events)))
    for event in events:
        table_id = rules.table_id_of(event)
        if seating := rules.evolve(found.get(table_id), event):
            found[table_id] = seating
    put(transaction, found)


def put(transaction: Transaction, by_table: Mapping[str, Seating]) -> None:
    rows = [_row(table_id, seating) for table_id, seating in sorted(by_table.items())]
    transaction.insert_rows(seatings, rows, replacing=True)


def forget(transaction: Transaction, table_id: str) -> None:
    transaction.execute(seatings.delete().filter_by(table_id=table_id))


def horizon_ms(transaction: Transaction) -> int:
    """Tables that ended before this may have been forgotten."""
    return transaction.execute(select(func.max(seatings_horizon.c.before_ms))).scalar() or 0


def move_horizon(transaction: Transaction, before_ms: int) -> None:
    transaction.execute(seatings_horizon.delete().where(seatings_horizon.c.before_ms < before_ms))
    transaction.execute(
        transaction.insert(seatings_horizon).values(before_ms=before_ms).on_conflict_do_nothing()
    )


def find_bot_names(transaction: Transaction, table_id: str) -> list[str]:
    """By seat. Empty if they are not known."""
    return list(orjson.loads(transaction.execute(_BOT_NAMES, table_id=table_id).scalar() or "[]"))


def keep_bot_names(transaction: Transaction, table_id: str, names: list[str], now_ms: int) -> None:
    transaction.execute(
        transaction.insert(bot_names)
        .values(table_id=table_id, names=orjson.dumps(names).decode(), at_ms=now_ms)
        .on_conflict_do_nothing()
    )


def _row(table_id: str, seating: Seating) -> tuple[object, ...]:
    values = seating._asdict() | {
        "table_id": table_id,
        "account_ids": orjson.dumps(seating.account_ids).decode(),
        "left_seats": orjson.dumps(sorted(seating.left_seats)).decode(),
    }
    return tuple(values[column.name] for column in seatings.c)


def _seating(row: AnyRow) -> Seating:
    return Seating(
        tuple(orjson.loads(row.account_ids)),
        row.may_hide_bots,
        frozenset(orjson.loads(row.left_seats)),
        row.hand_number,
        row.pause_from_ms,
        row.pause_until_ms,
        row.ended_at_ms,
    )
