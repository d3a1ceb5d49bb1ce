"""Reports the holds whose table has not opened. Only TableClosed ends one, never time alone."""

from collections.abc import Sequence
from typing import Final

from sqlalchemy import BigInteger, ColumnElement, cast, select

from pisti_contracts.table_pb2 import TableOpened, TableSpec
from pisti_contracts.wallet_pb2 import HoldOverdue
from pisti_platform.clock import Clock
from pisti_platform.settings import to_ms
from pisti_platform.storage.database import Database, Transaction
from pisti_platform.storage.statements import is_among
from pisti_wallet.schema import holds, open_holds
from pisti_wallet.settings import WalletSettings

_AT_ONCE: Final = 500
# One report is enough unless it is skipped, as a table replica of the first release does. So the
# wait doubles each time, and a long outage of the table service adds little to the feed.
_MOST_PATIENCE: Final = 64
# A table is due a minute ahead at most. A later time is from before the clock was set back.
_AHEAD_MS: Final = 120_000
_NOTE_OPENED: Final = (
    open_holds.update().where(is_among(open_holds.c.table_id, "ids")).values(has_opened=True)
)


async def report(database: Database, settings: WalletSettings, clock: Clock) -> None:
    wait_ms = to_ms(settings.hold_check_seconds)
    if await database.read(_is_any_due, wait_ms, clock.now_ms()):
        await database.write(_report_due, wait_ms, clock.now_ms())


def note_opened(transaction: Transaction, openings: Sequence[TableOpened]) -> None:
    if staked := [one.spec.table_id for one in openings if one.spec.stake]:
        transaction.execute(_NOTE_OPENED, ids=staked)


def _is_due(wait_ms: int, now_ms: int) -> ColumnElement[bool]:
    checked_ms, patience = open_holds.c.checked_ms, cast(open_holds.c.patience, BigInteger)
    is_late = checked_ms + patience * wait_ms < now_ms
    return ~open_holds.c.has_opened & (is_late | (checked_ms > now_ms + _AHEAD_MS))


def _is_any_due(transaction: Transaction, wait_ms: int, now_ms: int) -> bool:
    due = select(open_holds.c.table_id).where(_is_due(wait_ms, now_ms)).limit(1)
    return transaction.execute(due).first() is not None


def _report_due(transaction: Transaction, wait_ms: int, now_ms: int) -> None:
    due = transaction.execute(
        select(holds.c.table_id, holds.c.spec, open_holds.c.checked_ms, open_holds.c.patience)
        .join(open_holds, open_holds.c.table_id == holds.c.table_id)
        .where(_is_due(wait_ms, now_ms))
        .order_by(open_holds.c.checked_ms)
        .limit(_AT_ONCE)
        # A locked one is being ended, or reported by another replica.
        .with_for_update(of=open_holds, skip_locked=True)
    )
    rows: list[tuple[object, ...]] = []
    for table_id, spec, checked_ms, patience in due.all():
        if checked_ms > now_ms:
            rows.append((table_id, now_ms + _AHEAD_MS, False, patience))
        else:
            rows.append((table_id, now_ms, False, min(2 * patience, _MOST_PATIENCE)))
            transaction.emit(table_id, HoldOverdue(spec=TableSpec.FromString(spec)))
    transaction.insert_rows(open_holds, rows, replacing=True)
