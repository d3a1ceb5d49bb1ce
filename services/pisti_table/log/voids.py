"""The matches that support voided. A void stands beside the log, and changes nothing in it."""

from collections.abc import Sequence
from typing import Final

from sqlalchemy import select

from pisti_platform.storage.database import Transaction
from pisti_platform.storage.statements import is_among
from pisti_table.schema import voids

_AMONG: Final = select(voids.c.table_id).where(is_among(voids.c.table_id, "table_ids"))


def add(transaction: Transaction, table_id: str) -> None:
    row = transaction.insert(voids).values(table_id=table_id)
    transaction.execute(row.on_conflict_do_nothing())


def is_voided(transaction: Transaction, table_id: str) -> bool:
    return bool(among(transaction, [table_id]))


def among(transaction: Transaction, table_ids: Sequence[str]) -> set[str]:
    return set(transaction.execute(_AMONG, table_ids=table_ids).scalars())
