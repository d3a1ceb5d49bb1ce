"""The matches that support voided. A void stands beside the log, and changes nothing in it."""

from typing import Final

from sqlalchemy import bindparam, select

from pisti_platform.storage.database import Transaction
from pisti_table.schema import voids

_ONE: Final = select(voids).where(voids.c.table_id == bindparam("table_id"))


def add(transaction: Transaction, table_id: str) -> None:
    row = transaction.insert(voids).values(table_id=table_id)
    transaction.execute(row.on_conflict_do_nothing())


def is_voided(transaction: Transaction, table_id: str) -> bool:
    return transaction.execute(_ONE, table_id=table_id).first() is not None
