"""Checks the journal against what was published, and all that follows from it against a replay."""

from collections import Counter
from collections.abc import AsyncIterator, Iterator
from typing import Final

from sqlalchemy import select

from pisti_contracts.account_admin_pb2 import BanBegan, BanEnded
from pisti_contracts.league_journal_pb2 import JournalEntry
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_contracts.table_pb2 import TableClosed
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_league import consumers, schema
from pisti_league.journal import replay_audit
from pisti_league.journal import store as journal
from pisti_league.standings.rules.results import as_closed
from pisti_league.tournaments import maintenance
from pisti_platform.auditing.scopes import Rows, Scope, about_accounts, about_tables, stream
from pisti_platform.auditing.slice import Slice
from pisti_platform.auditing.slicing import faults_in
from pisti_platform.inspection import Inspection
from pisti_platform.projections import projection_faults
from pisti_platform.storage.database import Transaction


def _entries(transaction: Transaction) -> Iterator[tuple[str, int, bytes]]:
    """What came from other services, under the table or account that it is about."""
    for position, stored in stream(transaction, _JOURNAL):
        if not (entry := JournalEntry.FromString(stored)).HasField("week_began"):
            yield journal.describe(entry)[0].partition("/")[2], position, stored


_JOURNAL: Final = select(schema.journal.c.position, schema.journal.c.entry)
_SCOPE: Final = Scope(
    "journal",
    [Rows(schema.journal.name, ("position", "entry"), _entries)],
    about_tables(TableClosed, MatchVoided) | about_accounts(AccountDeleted, BanBegan, BanEnded),
)


async def audit(inspection: Inspection) -> AsyncIterator[str]:
    async for fault in replay_audit.faults(inspection):
        yield fault
    async for fault in faults_in(inspection, _SCOPE, _journal_faults):
        yield fault
    async for fault in projection_faults(inspection, {"maintenance": maintenance.PROJECTION}):
        yield fault


async def _journal_faults(heard: Slice) -> AsyncIterator[str]:
    entered: dict[str, bytes] = {}
    bans: Counter[tuple[str, bytes]] = Counter()
    for position, stored in sorted(heard.read(Transaction.execute, _JOURNAL)):
        if journal.is_ban(entry := JournalEntry.FromString(stored)):
            bans[_told(entry)] += 1
        elif not _note(entered, entry):
            yield f"journal entry {position} counts {journal.describe(entry)[0]} again"
    due: dict[str, bytes] = {}
    async for closed in heard.events(TableClosed):
        _note(due, JournalEntry(table_closed=closed))
    async for deleted in heard.events(AccountDeleted):
        _note(due, JournalEntry(account_deleted=deleted))
    async for voided in heard.events(MatchVoided):
        _note(due, JournalEntry(table_closed=as_closed(voided)))
        _note(due, JournalEntry(match_voided=voided))
    for key in sorted(due.keys() | entered.keys()):
        if key not in entered:
            yield f"{key} was not counted"
        elif key not in due:
            yield f"{key} was counted, but never published"
        elif due[key] != entered[key]:
            yield f"{key} was counted otherwise than it was published"
    async for fault in _ban_faults(bans, heard):
        yield fault


async def _ban_faults(entered: Counter[tuple[str, bytes]], heard: Slice) -> AsyncIterator[str]:
    began, ended = heard.events(BanBegan, consumers.BANS), heard.events(BanEnded, consumers.BANS)
    due = Counter([_told(JournalEntry(ban_began=one)) async for one in began])
    due.update([_told(JournalEntry(ban_ended=one)) async for one in ended])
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
