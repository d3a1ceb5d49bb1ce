"""The tables whose stakes the wallet has paid out or given back. A deletion waits for that."""

from collections.abc import Iterable
from typing import Final

from sqlalchemy import select

from pisti_accounts.schema import PROJECTOR, ended_stakes
from pisti_contracts.wallet_pb2 import POSTING_KIND_RETURNED, POSTING_KIND_SETTLED, LedgerPosted
from pisti_platform.auditing.scopes import (
    Scope,
    rows_by,
)
from pisti_platform.auditing.slice import Slice
from pisti_platform.projections import Entry, Projection, side_by_side
from pisti_platform.storage.database import Transaction

_Ending = Entry[str, bool]
_ENDINGS: Final = (POSTING_KIND_SETTLED, POSTING_KIND_RETURNED)


def note(transaction: Transaction, postings: Iterable[LedgerPosted]) -> None:
    _add(transaction, [one.reference for one in postings if one.kind in _ENDINGS])


def _add(transaction: Transaction, table_ids: list[str]) -> None:
    transaction.insert_rows(ended_stakes, [(one,) for one in sorted(table_ids)], skipping=True)


def _read(transaction: Transaction) -> dict[str, bool]:
    return dict.fromkeys(transaction.execute(select(ended_stakes.c.table_id)).scalars(), True)


async def _compare(stored: dict[str, bool], heard: Slice) -> list[_Ending]:
    due = {one.reference: True async for one in heard.events(LedgerPosted) if one.kind in _ENDINGS}
    return side_by_side(stored, due, False)


def _table_or_time(posted: LedgerPosted) -> str:
    """Other postings go by their time, so that they have no old slice checked again."""
    return posted.reference if posted.kind in _ENDINGS else f"~{posted.at_ms}"


def _describe(ending: _Ending) -> list[str]:
    state = "as open, but have ended" if ending.due else "as ended, but have not"
    return [f"the stakes of table {ending.key} count {state}"]


def _mend(transaction: Transaction, ending: _Ending) -> None:
    if ending.due:
        _add(transaction, [ending.key])
    else:
        transaction.execute(ended_stakes.delete().filter_by(table_id=ending.key))


_SCOPE: Final = Scope(
    "ended_stakes", [rows_by(ended_stakes.c.table_id)], {LedgerPosted: _table_or_time}
)
ENDED_STAKES: Final = Projection(_SCOPE, _read, _compare, _describe, _mend, consumer=PROJECTOR)
