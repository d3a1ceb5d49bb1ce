"""A row for each account that is banned or deleted. A deleted account's row is final."""

from typing import Final, NamedTuple

from sqlalchemy import bindparam, select

from pisti_chat.schema import barred_accounts as barred
from pisti_contracts.account_admin_pb2 import BanBegan
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_platform.refusals import Forbidden, NotFound
from pisti_platform.storage.database import Transaction

_FIND: Final = select(barred).where(barred.c.account_id == bindparam("account_id"))


class Bar(NamedTuple):
    # None for good.
    until_ms: int | None
    deleted: bool = False


DELETED: Final = Bar(None, deleted=True)


def bar_of(event: BanBegan | AccountDeleted) -> Bar:
    if isinstance(event, AccountDeleted):
        return DELETED
    return Bar(event.until_ms if event.HasField("until_ms") else None)


def lock_all(transaction: Transaction) -> None:
    """Keeps a rebuild from undoing what is heard meanwhile."""
    transaction.lock("chat barred accounts")


def find(transaction: Transaction, account_id: str) -> Bar | None:
    row = transaction.execute(_FIND, account_id=account_id).first()
    return Bar(row.until_ms, row.deleted) if row else None


def find_all(transaction: Transaction) -> dict[str, Bar]:
    rows = transaction.execute(select(barred))
    return {row.account_id: Bar(row.until_ms, row.deleted) for row in rows}


def put(transaction: Transaction, account_id: str, bar: Bar | None) -> None:
    if bar is None:
        transaction.execute(barred.delete().filter_by(account_id=account_id))
    else:
        transaction.insert_rows(barred, [(account_id, *bar)], replacing=True)


def change(transaction: Transaction, account_id: str, bar: Bar | None) -> None:
    lock_all(transaction)
    if find(transaction, account_id) != DELETED:
        put(transaction, account_id, bar)


def is_deleted(transaction: Transaction, account_id: str) -> bool:
    return find(transaction, account_id) == DELETED


def is_barred(transaction: Transaction, account_id: str, now_ms: int) -> bool:
    return _holds(find(transaction, account_id), now_ms)


def refuse_if_barred(transaction: Transaction, account_id: str, now_ms: int) -> None:
    bar = find(transaction, account_id)
    if bar == DELETED:
        raise NotFound("account_not_found", "There is no such account.")
    if _holds(bar, now_ms):
        raise Forbidden("account_banned", "This account is banned.")


def _holds(bar: Bar | None, now_ms: int) -> bool:
    return bar is not None and (bar.until_ms is None or now_ms < bar.until_ms)
