"""The ledger in the database.

Locks are taken in one order, so that no two writers wait for each other: names, purses by account
id, open holds, the bots' gains by shard, the outbox.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Final

from sqlalchemy import ColumnElement, Executable, case, select

from pisti_platform.storage.database import Transaction
from pisti_wallet.feed import store as feed
from pisti_wallet.ledger import rules
from pisti_wallet.ledger.rules import Posting, Purse, Record
from pisti_wallet.schema import entries, purses

_ROWS_AT_ONCE: Final = 5000
# A purse's row, as `Purse` has it after the account id.
PURSE_COLUMNS: Final = (purses.c.account_id, *(purses.c[field] for field in Purse._fields))


def post(transaction: Transaction, postings: Sequence[Posting], now_ms: int) -> list[Posting]:
    """Books and publishes those whose key is new, in order, and gives them."""
    if not postings:
        return []
    locked = lock_purses(transaction, rules.players_in(postings))
    keys = [posting.key for posting in postings]
    used = set(transaction.execute(select(entries.c.key).where(entries.c.key.in_(keys))).scalars())
    booked: list[Posting] = []
    records: list[Record] = []
    for posting in postings:
        if posting.key not in used:
            used.add(posting.key)
            booked.append(posting)
            records += rules.book(locked, posting, now_ms)
    transaction.insert_rows(entries, records)
    feed.publish(transaction, records)
    _save_purses(transaction, {player: locked[player] for player in rules.players_in(booked)})
    return booked


def post_gift(transaction: Transaction, gift: Posting, now_ms: int) -> tuple[Record, bool]:
    """Gives the player's record under the gift's key, and whether this call made it."""
    lock_key(transaction, gift.key)
    is_new = bool(post(transaction, [gift], now_ms))
    record = gift_record(transaction, gift.key)
    assert record
    return record, is_new


def lock_key(transaction: Transaction, key: str) -> None:
    """For a grant, the purse's lock is not enough: its key may be in use for another account."""
    transaction.lock(f"posting {key}")


def gift_record(transaction: Transaction, key: str) -> Record | None:
    found = records(transaction, entries.c.key == key, entries.c.line.is_not(None))
    return found[0] if found else None


def records(transaction: Transaction, *conditions: ColumnElement[bool]) -> list[Record]:
    return [Record(*row) for row in transaction.execute(select(entries).where(*conditions))]


def records_under(transaction: Transaction, keys: Sequence[str]) -> list[Record]:
    """In the order of the keys, with players before the house."""
    found = records(transaction, entries.c.key.in_(keys))
    return sorted(found, key=lambda one: (keys.index(one.key), one.line is None, one.account))


def stream(transaction: Transaction, query: Executable) -> Iterator[Record]:
    """For more entries than should be in memory at once."""
    rows = transaction.execute(query.execution_options(yield_per=_ROWS_AT_ONCE))
    return (Record(*row) for row in rows)


def every_posting(transaction: Transaction) -> Iterator[tuple[str, list[Record]]]:
    in_order = stream(transaction, select(entries).order_by(entries.c.key))
    return ((key, list(group)) for key, group in groupby(in_order, attrgetter("key")))


def statement(transaction: Transaction, account_id: str, before: int, limit: int) -> list[Record]:
    page = select(entries).where(entries.c.account == account_id)
    if before:
        page = page.where(entries.c.line < before)
    rows = transaction.execute(page.order_by(entries.c.line.desc()).limit(limit))
    return [Record(*row) for row in rows]


def purse_of(transaction: Transaction, account_id: str) -> Purse:
    row = transaction.execute(select(*PURSE_COLUMNS).filter_by(account_id=account_id)).first()
    return Purse(*row[1:]) if row else Purse()


def has_heard_of(transaction: Transaction, account_id: str) -> bool:
    known = select(purses.c.account_id).filter_by(account_id=account_id)
    return transaction.execute(known).first() is not None


def lock_purses(transaction: Transaction, account_ids: Collection[str]) -> dict[str, Purse]:
    """An upsert that changes nothing, so that it locks new purses and old ones in one order."""
    if not account_ids:
        return {}
    upsert = transaction.insert(purses).on_conflict_do_update(
        index_elements=[purses.c.account_id], set_={"lines": purses.c.lines}
    )
    rows = _rows(dict.fromkeys(account_ids, Purse()))
    # RETURNING also makes SQLAlchemy send many rows in one statement.
    locked = transaction.connection.execute(upsert.returning(*PURSE_COLUMNS), rows)
    return {row.account_id: Purse(*row[1:]) for row in locked}


def _save_purses(transaction: Transaction, changed: Mapping[str, Purse]) -> None:
    """Their new lines are published, so a purse that was not behind the feed is still not."""
    if not changed:
        return
    insert = transaction.insert(purses)
    published = purses.c.published_lines
    caught_up = case((published == purses.c.lines, insert.excluded.lines), else_=published)
    values = {field: insert.excluded[field] for field in Purse._fields}
    upsert = insert.on_conflict_do_update(
        index_elements=[purses.c.account_id], set_={**values, "published_lines": caught_up}
    )
    transaction.connection.execute(upsert.returning(purses.c.account_id), _rows(changed)).all()


def _rows(by_account: Mapping[str, Purse]) -> list[dict[str, object]]:
    return [{"account_id": key, **purse._asdict()} for key, purse in sorted(by_account.items())]
