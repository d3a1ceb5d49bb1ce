"""The ledger in the database.

Locks are taken in one order, so that no two writers wait for each other: names, purses by account
id, open holds, the bots' gains by shard, the outbox.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Final

from sqlalchemy import ColumnElement, Executable, bindparam, select

from pisti_platform.storage.database import Transaction
from pisti_platform.storage.statements import is_among
from pisti_wallet.feed import store as feed
from pisti_wallet.ledger import rules
from pisti_wallet.ledger.rules import Posting, Purse, Record
from pisti_wallet.schema import entries, purses

_ROWS_AT_ONCE: Final = 5000
# A purse's row, as `Purse` has it after the account id.
PURSE_COLUMNS: Final = (purses.c.account_id, *(purses.c[field] for field in Purse._fields))
_USED_KEYS: Final = select(entries.c.key).where(is_among(entries.c.key, "keys"))
_LOCKING: Final = (
    "ON CONFLICT (account_id) DO UPDATE SET lines = purses.lines "
    "RETURNING account_id, balance, held, lines, is_closed"
)
# Their new lines are published, so a purse that was not behind the feed is still not.
_SAVING: Final = (
    "ON CONFLICT (account_id) DO UPDATE SET balance = excluded.balance, held = excluded.held, "
    "lines = excluded.lines, is_closed = excluded.is_closed, published_lines = CASE "
    "WHEN purses.published_lines = purses.lines THEN excluded.lines ELSE purses.published_lines END"
)
_PURSE: Final = select(*PURSE_COLUMNS).where(purses.c.account_id == bindparam("account_id"))
_GIFT: Final = select(entries).where(entries.c.key == bindparam("key"), entries.c.line.is_not(None))


def post(transaction: Transaction, postings: Sequence[Posting], now_ms: int) -> list[Posting]:
    """Books and publishes those whose key is new, in order, and gives them."""
    locked = lock_purses(transaction, rules.players_in(postings))
    return post_to(transaction, locked, postings, now_ms)


def post_to(
    transaction: Transaction, locked: dict[str, Purse], postings: Sequence[Posting], now_ms: int
) -> list[Posting]:
    """As `post`, for a caller who has locked the purses. They are kept up to date."""
    if not postings:
        return []
    used = set(transaction.execute(_USED_KEYS, keys=[one.key for one in postings]).scalars())
    booked: list[Posting] = []
    records: list[Record] = []
    for posting in postings:
        if posting.key not in used:
            used.add(posting.key)
            booked.append(posting)
            records += rules.book(locked, posting, now_ms)
    transaction.insert_rows(entries, records)
    feed.publish(transaction, records)
    changed = {player: locked[player] for player in rules.players_in(booked)}
    transaction.upsert_rows(purses, _rows(changed), _SAVING)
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
    row = transaction.execute(_GIFT, key=key).first()
    return Record(*row) if row else None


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
    row = transaction.execute(_PURSE, account_id=account_id).first()
    return Purse(*row[1:]) if row else Purse()


def has_heard_of(transaction: Transaction, account_id: str) -> bool:
    return transaction.execute(_PURSE, account_id=account_id).first() is not None


def lock_purses(transaction: Transaction, account_ids: Collection[str]) -> dict[str, Purse]:
    """An upsert that changes nothing, so that it locks new purses and old ones in one order."""
    locked = transaction.upsert_rows(purses, _rows(dict.fromkeys(account_ids, Purse())), _LOCKING)
    return {
        account_id: Purse(balance, held, lines, bool(is_closed))
        for account_id, balance, held, lines, is_closed in locked
    }


def _rows(by_account: Mapping[str, Purse]) -> list[tuple[object, ...]]:
    return [(account_id, *purse, 0) for account_id, purse in sorted(by_account.items())]
