"""Those whom the host of an open room has sent away. They cannot come back to that room."""

from typing import Final

from sqlalchemy import bindparam, select

from pisti_matchmaking.schema import rooms, turned_away
from pisti_platform.storage.database import Transaction

_ONE: Final = select(turned_away).filter_by(code=bindparam("code"), account_id=bindparam("who"))


def add(transaction: Transaction, code: str, account_id: str) -> None:
    transaction.insert_rows(turned_away, [(code, account_id)])


def includes(transaction: Transaction, code: str, account_id: str) -> bool:
    return transaction.execute(_ONE, code=code, who=account_id).first() is not None


def forget(transaction: Transaction, **which: str) -> None:
    transaction.execute(turned_away.delete().filter_by(**which))


def forget_closed_rooms(transaction: Transaction) -> None:
    is_closed = turned_away.c.code.not_in(select(rooms.c.code))
    transaction.execute(turned_away.delete().where(is_closed))
