"""Checks the journal against what was published, and all that follows from it against a replay."""

import sqlite3
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

from sqlalchemy import Table, create_engine, select

from pisti_contracts.account_admin_pb2 import BanBegan, BanEnded
from pisti_contracts.league_journal_pb2 import JournalEntry
from pisti_contracts.league_pb2 import PrizeAwarded, RatingChanged
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_contracts.table_pb2 import TableClosed
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_league import consumers, schema
from pisti_league.journal import projections
from pisti_league.journal import store as journal
from pisti_league.journal.projections import News
from pisti_league.standings.rules.results import as_closed
from pisti_league.tournaments import audit as tournament_audit
from pisti_league.tournaments import maintenance
from pisti_platform.inspection import Inspection
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Transaction


class _Snapshot(NamedTuple):
    faults: list[str]
    # What came from other services, by key. Bans are checked apart.
    entered: dict[str, bytes]


async def audit(inspection: Inspection) -> AsyncIterator[str]:
    snapshot, heard = await inspection.snapshot(_snapshot)
    for fault in snapshot.faults:
        yield fault
    due: dict[str, bytes] = {}
    async for closed in heard.events(TableClosed):
        _note(due, JournalEntry(table_closed=closed))
    async for deleted in heard.events(AccountDeleted):
        _note(due, JournalEntry(account_deleted=deleted))
    async for voided in heard.events(MatchVoided):
        _note(due, JournalEntry(table_closed=as_closed(voided)))
        _note(due, JournalEntry(match_voided=voided))
    for key in sorted(due.keys() | snapshot.entered.keys()):
        if key not in snapshot.entered:
            yield f"{key} was not counted"
        elif key not in due:
            yield f"{key} was counted, but never published"
        elif due[key] != snapshot.entered[key]:
            yield f"{key} was counted otherwise than it was published"
    async for fault in _ban_faults(inspection):
        yield fault
    for fault in await maintenance.PROJECTION.faults(inspection):
        yield fault


async def _ban_faults(inspection: Inspection) -> AsyncIterator[str]:
    entries, heard = await inspection.snapshot(journal.read_bans_and_deletions, consumers.BANS)
    entered = Counter(_told(entry) for _, entry in entries if journal.is_ban(entry))
    due = Counter([_told(JournalEntry(ban_began=one)) async for one in heard.events(BanBegan)])
    due.update([_told(JournalEntry(ban_ended=one)) async for one in heard.events(BanEnded)])
    for key, _ in sorted(due - entered):
        yield f"{key} was not counted"
    for key, _ in sorted(entered - due):
        yield f"{key} was counted, but never published"


def _told(entry: JournalEntry) -> tuple[str, bytes]:
    return journal.describe(entry)[0], entry.SerializeToString(deterministic=True)


def _note(facts: dict[str, bytes], entry: JournalEntry) -> bool:
    key, content = _told(entry)
    if is_new := key not in facts:
        facts[key] = content
    return is_new


def _snapshot(transaction: Transaction) -> _Snapshot:
    faults: list[str] = []
    entered: dict[str, bytes] = {}
    for position, entry in journal.read(transaction):
        if entry.HasField("week_began") or journal.is_ban(entry):
            continue
        if not _note(entered, entry):
            faults.append(f"journal entry {position} counts {journal.describe(entry)[0]} again")
    faults += _replay_faults(transaction)
    faults += tournament_audit.faults(transaction)
    return _Snapshot(faults, entered)


def _replay_faults(transaction: Transaction) -> Iterator[str]:
    due = Counter(map(_in_words, tournament_audit.prizes_due(transaction)))
    with _scratch() as rebuilt:
        for position, entry in journal.read(transaction):
            try:
                due.update(map(_in_words, projections.apply(rebuilt, position, entry)))
            except Exception as error:
                yield f"journal entry {position} cannot be replayed: {type(error).__name__}"
                return
        for table in schema.projections.sorted_tables:
            for key in sorted(_differing(table, transaction, rebuilt)):
                yield f"{table.name} differs from a rebuild at {key}"
    published = Counter(map(_in_words, _published(transaction)))
    for news in sorted(due | published):
        if due[news] != published[news]:
            yield f"{news} was published {published[news]} times, and is due {due[news]}"


@contextmanager
def _scratch() -> Iterator[Transaction]:
    """Empty projections in a temporary file, which SQLite gives for an empty name."""
    with closing(sqlite3.connect("")) as file:
        engine = create_engine("sqlite://", creator=lambda: file)
        with engine.connect() as connection:
            schema.projections.create_all(connection)
            yield Transaction(connection)
        engine.dispose()


def _differing(table: Table, first: Transaction, second: Transaction) -> set[str]:
    def rows(transaction: Transaction) -> set[tuple[Any, ...]]:
        return {tuple(row) for row in transaction.execute(select(table))}

    key_length = len(table.primary_key)
    return {"/".join(map(str, row[:key_length])) for row in rows(first) ^ rows(second)}


def _published(transaction: Transaction) -> Iterator[News]:
    for envelope in outbox.read_all(transaction, "league"):
        if envelope.type == PrizeAwarded.DESCRIPTOR.full_name:
            yield PrizeAwarded.FromString(envelope.payload)
        elif envelope.type == RatingChanged.DESCRIPTOR.full_name:
            yield RatingChanged.FromString(envelope.payload)


def _in_words(news: News) -> str:
    if isinstance(news, PrizeAwarded):
        return f"the prize {news.key} of {news.amount} to {news.account_id}"
    return f"the rating {news.rating} of {news.account_id} for {news.players} players"
