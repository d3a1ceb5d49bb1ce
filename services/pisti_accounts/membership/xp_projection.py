"""XP as it is stored, beside what the closed tables, the voids and the reports add up to."""

from collections import Counter
from collections.abc import Sequence
from typing import Final, NamedTuple

from sqlalchemy import select

from pisti_accounts import idempotent_calls
from pisti_accounts.membership.rules.experience import earned_at
from pisti_accounts.membership.store import add_xp
from pisti_accounts.schema import accounts, reports
from pisti_contracts.table_pb2 import TableClosed
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_platform.auditing.checkpoint import Notes
from pisti_platform.auditing.scopes import (
    Fold,
    Scope,
    rows_by,
)
from pisti_platform.auditing.slice import Slice
from pisti_platform.projections import Entry, Projection
from pisti_platform.storage.database import Transaction

_Xp = Entry[str, int]


class _Snapshot(NamedTuple):
    stored: dict[str, int]
    reported: dict[str, int]


def _read(transaction: Transaction) -> _Snapshot:
    rows = transaction.execute(select(accounts.c.account_id, accounts.c.xp))
    stored = {row.account_id: row.xp for row in rows}
    return _Snapshot(stored, idempotent_calls.xp_by_account(transaction))


def _take(notes: Notes, events: Sequence[TableClosed | MatchVoided]) -> None:
    earned: Counter[str] = Counter()
    for event in events:
        if isinstance(event, TableClosed):
            earned.update(earned_at(event))
        elif not notes.get(event.spec.table_id, "voided"):
            notes.put(event.spec.table_id, "voided", True)
            earned.subtract(earned_at(event))
    for account_id, xp in earned.items():
        notes.add(account_id, "xp", xp)


async def _compare(snapshot: _Snapshot, heard: Slice) -> list[_Xp]:
    earned = Counter(snapshot.reported)
    earned.update({account_id: xp for account_id, item, xp in heard.notes() if item == "xp"})
    return [Entry(account_id, xp, earned[account_id]) for account_id, xp in snapshot.stored.items()]


def _describe(xp: _Xp) -> list[str]:
    return [f"account {xp.key} has {xp.stored} XP, but earned {xp.due}"]


def _mend(transaction: Transaction, xp: _Xp) -> None:
    # The difference, and not the sum, so that what was earned since the snapshot stays.
    add_xp(transaction, {xp.key: xp.due - xp.stored})


_SCOPE: Final = Scope(
    "xp",
    [
        rows_by(accounts.c.account_id, accounts.c.xp),
        rows_by(
            reports.c.account_id,
            reports.c.kind,
            reports.c.amount,
            where=reports.c.kind == idempotent_calls.Kind.XP.value,
        ),
    ],
    fold=Fold((TableClosed, MatchVoided), _take),
)
XP: Final = Projection(_SCOPE, _read, _compare, _describe, _mend)
