"""The league's append-only log. Events arrive in any order, and this fixes the one that counts."""

from collections.abc import Iterator
from typing import Final

from sqlalchemy import exists, func, select

from pisti_contracts.league_journal_pb2 import JournalEntry
from pisti_league.moment import Moment
from pisti_league.schema import journal
from pisti_league.weekly import rules as weekly_rules
from pisti_platform.settings import to_ms
from pisti_platform.storage.database import Transaction

_BATCH: Final = 1000


def lock_service(transaction: Transaction) -> None:
    """Every change starts with this, so that replicas make theirs one after another."""
    transaction.lock("league")


def match_key(table_id: str) -> str:
    return f"match/{table_id}"


def void_key(table_id: str) -> str:
    return f"void/{table_id}"


def week_key(week: str) -> str:
    return f"week/{week}"


def describe(entry: JournalEntry) -> tuple[str, int]:
    """The fact's key, and when it happened."""
    if entry.HasField("table_closed"):
        closed = entry.table_closed
        return match_key(closed.spec.table_id), closed.outcome.ended_at_ms
    if entry.HasField("match_voided"):
        return void_key(entry.match_voided.spec.table_id), entry.match_voided.at_ms
    if entry.HasField("account_deleted"):
        return f"deletion/{entry.account_deleted.account_id}", entry.account_deleted.at_ms
    return week_key(entry.week_began.week), weekly_rules.start_ms(entry.week_began.week)


def last_position(transaction: Transaction) -> int:
    return transaction.execute(select(func.max(journal.c.position))).scalar() or 0


def append(transaction: Transaction, now_ms: int, entry: JournalEntry) -> int | None:
    """Gives the entry's position, or None if the fact was entered before."""
    key, happened_ms = describe(entry)
    if position_of(transaction, key):
        return None
    position = last_position(transaction) + 1
    row = (position, key, happened_ms, now_ms, entry.SerializeToString())
    transaction.insert_rows(journal, [row])
    return position


def find(transaction: Transaction, key: str) -> tuple[int, JournalEntry] | None:
    row = transaction.execute(select(journal).where(journal.c.key == key)).first()
    return (row.position, JournalEntry.FromString(row.entry)) if row else None


def position_of(transaction: Transaction, key: str) -> int | None:
    return transaction.execute(select(journal.c.position).where(journal.c.key == key)).scalar()


def read(
    transaction: Transaction, after: int = 0, up_to: int | None = None
) -> Iterator[tuple[int, JournalEntry]]:
    up_to = last_position(transaction) if up_to is None else up_to
    entries = select(journal.c.position, journal.c.entry).order_by(journal.c.position)
    for start in range(after, up_to, _BATCH):
        in_batch = journal.c.position.between(start + 1, min(start + _BATCH, up_to))
        for position, entry in transaction.execute(entries.where(in_batch)).all():
            yield position, JournalEntry.FromString(entry)


def has_caught_up(transaction: Transaction, moment: Moment, deadline_ms: int) -> bool:
    """Whether results from before the deadline have had time to arrive, and have stopped coming."""
    quiet_since_ms = moment.now_ms - to_ms(moment.settings.league_grace_seconds)
    if max(deadline_ms, moment.up_since_ms) > quiet_since_ms:
        return False
    straggler = exists().where(
        journal.c.entered_ms > quiet_since_ms,
        # A backlog is not in order, so any result of it may have an older one behind.
        journal.c.happened_ms < max(deadline_ms, moment.up_since_ms),
        journal.c.key.startswith(match_key("")),
    )
    return not transaction.execute(select(straggler)).scalar()
