"""Drops what is past the retention period, and remembers where history ends."""

from typing import Final

from sqlalchemy import func, select

from pisti_inbox.notices import store
from pisti_inbox.schema import first_start, notices, table_marks
from pisti_platform.storage.database import Transaction

# So that a shortened period does not hold up the writer for long.
_ROWS_AT_ONCE: Final = 1000


def note_start(transaction: Transaction, now_ms: int) -> int:
    """Gives the time of the service's first start."""
    transaction.lock("inbox first start")
    if (at_ms := transaction.execute(select(func.min(first_start.c.at_ms))).scalar()) is None:
        transaction.insert_rows(first_start, [(at_ms := now_ms,)])
    return int(at_ms)


def has_expired(transaction: Transaction, before_ms: int) -> bool:
    return any(
        transaction.execute(select(date).where(date < before_ms).limit(1)).first()
        for date in (notices.c.at_ms, table_marks.c.at_ms)
    )


def drop_expired(transaction: Transaction, before_ms: int) -> None:
    """Drops some; ask `has_expired` whether there is more."""
    store.lock_all(transaction)
    some = select(table_marks.c.mark).where(table_marks.c.at_ms < before_ms).limit(_ROWS_AT_ONCE)
    transaction.execute(table_marks.delete().where(table_marks.c.mark.in_(some)))
    some = select(notices.c.notice_id).where(notices.c.at_ms < before_ms).limit(_ROWS_AT_ONCE)
    dropping = notices.delete().where(notices.c.notice_id.in_(some))
    dropped = transaction.execute(dropping.returning(notices.c.account_id, notices.c.read))
    owners = {account_id for account_id, read in dropped if not read}
    store.announce(transaction, store.seqs(transaction, owners))
