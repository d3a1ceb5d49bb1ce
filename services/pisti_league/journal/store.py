"""The league's append-only log. Events arrive in any order, and this fixes the one that counts."""

from collections.abc import Iterator, Sequence
from typing import Final

from sqlalchemy import ColumnElement, exists, func, or_, select

from pisti_contracts.league_journal_pb2 import JournalEntry
from pisti_league.moment import Moment
from pisti_league.schema import journal
from pisti_league.weekly import rules as weekly_rules
from pisti_platform.clock_steps import SKEW_MS
from pisti_platform.settings import to_ms
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.statements import is_among

_BATCH: Final = 1000
_BAN: Final = "ban/"
_DELETION: Final = "deletion/"
_LAST: Final = select(func.max(journal.c.position))
_ENTERED: Final = select(journal.c.key).where(is_among(journal.c.key, "keys"))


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
        return f"{_DELETION}{entry.account_deleted.account_id}", entry.account_deleted.at_ms
    if is_ban(entry):
        ban = entry.ban_began if entry.HasField("ban_began") else entry.ban_ended
        return f"{_BAN}{ban.account_id}", ban.at_ms
    return week_key(entry.week_began.week), weekly_rules.start_ms(entry.week_began.week)


def is_ban(entry: JournalEntry) -> bool:
    """Its beginning or its end. An account can have many, and none has an id."""
    return entry.HasField("ban_began") or entry.HasField("ban_ended")


def last_position(transaction: Transaction) -> int:
    return transaction.execute(_LAST).scalar() or 0


def append(
    transaction: Transaction, now_ms: int, entries: Sequence[JournalEntry]
) -> list[tuple[int, JournalEntry]]:
    """Gives those whose fact was not entered before, with their positions."""
    facts = [describe(entry) for entry in entries]
    known = set(transaction.execute(_ENTERED, keys=[key for key, _ in facts]).scalars())
    position = last_position(transaction)
    rows, entered = [], []
    for entry, (fact, happened_ms) in zip(entries, facts, strict=True):
        key = f"{fact}/{position + 1}" if is_ban(entry) else fact
        if key not in known:
            known.add(key)
            position += 1
            rows.append((position, key, happened_ms, now_ms, entry.SerializeToString()))
            entered.append((position, entry))
    transaction.insert_rows(journal, rows)
    return entered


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


def read_bans_and_deletions(transaction: Transaction) -> list[tuple[int, JournalEntry]]:
    is_one = or_(journal.c.key.startswith(_BAN), journal.c.key.startswith(_DELETION))
    found = transaction.execute(select(journal).where(is_one).order_by(journal.c.position))
    return [(row.position, JournalEntry.FromString(row.entry)) for row in found]


def has_caught_up(transaction: Transaction, moment: Moment, deadline_ms: int) -> bool:
    """Whether facts from before the deadline have had time to arrive, and have stopped coming."""
    # A backlog is not in order, so any fact of it may have an older one behind.
    before_ms = max(deadline_ms, moment.up_since_ms)
    return before_ms <= _quiet_since_ms(moment) and not _has_just_come(
        transaction, moment, journal.c.happened_ms < before_ms
    )


def has_backlog(transaction: Transaction, moment: Moment, deadline_ms: int) -> bool:
    """Whether facts from before the deadline are arriving late, so that more may follow."""
    is_late = journal.c.happened_ms < journal.c.entered_ms - SKEW_MS
    return _has_just_come(transaction, moment, journal.c.happened_ms < deadline_ms, is_late)


def _quiet_since_ms(moment: Moment) -> int:
    return moment.now_ms - to_ms(moment.settings.league_grace_seconds)


def _has_just_come(
    transaction: Transaction, moment: Moment, *conditions: ColumnElement[bool]
) -> bool:
    straggler = exists().where(
        journal.c.entered_ms > _quiet_since_ms(moment),
        ~journal.c.key.startswith(week_key("")),
        *conditions,
    )
    return bool(transaction.execute(select(straggler)).scalar())
