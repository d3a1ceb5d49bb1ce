"""For the audit: all that follows from the journal, beside a replay of it.

The replay is kept in the checkpoint, and goes on from there if the journal still begins the same.
"""

import hashlib
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import closing
from itertools import islice
from typing import Final

from sqlalchemy import Table, select

from pisti_contracts.league_journal_pb2 import JournalEntry
from pisti_contracts.league_pb2 import PrizeAwarded, RatingChanged
from pisti_league import schema
from pisti_league.journal import projections
from pisti_league.journal import store as journal
from pisti_league.journal.projections import News
from pisti_league.tournaments import audit as tournament_audit
from pisti_platform.auditing.checkpoint import Notes
from pisti_platform.auditing.event_index import Span
from pisti_platform.auditing.scopes import stream
from pisti_platform.auditing.scratch import as_transaction, open_scratch
from pisti_platform.auditing.snapshots import content_of, digest_of
from pisti_platform.auditing.workspace import Workspace
from pisti_platform.inspection import Inspection
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Transaction

_NAME: Final = "league.replay"
_ENTRIES_AT_ONCE: Final = 500
_NEWS: Final[dict[str, type[News]]] = {
    one.DESCRIPTOR.full_name: one for one in (PrizeAwarded, RatingChanged)
}
# How often each piece of news follows from the journal, from tournaments, and was published.
_TALLY: Final = """
CREATE TABLE IF NOT EXISTS league_news (
    news TEXT PRIMARY KEY, due DEFAULT 0, awarded DEFAULT 0, published DEFAULT 0
) WITHOUT ROWID
"""


class _Unreplayable(Exception):
    pass


async def faults(inspection: Inspection) -> AsyncIterator[str]:
    with inspection.workspace() as workspace, as_transaction(workspace.checkpoint.file) as rebuilt:
        async for fault in _Replay(workspace, rebuilt).faults(inspection):
            yield fault


class _Replay:
    def __init__(self, workspace: Workspace, rebuilt: Transaction) -> None:
        self._workspace = workspace
        self._file = workspace.checkpoint.file
        self._rebuilt = rebuilt
        self._recounts = Notes(workspace.checkpoint, _NAME)
        self._position = 0
        self._digest = hashlib.sha256()
        self._published: outbox.Positions = {}

    async def faults(self, inspection: Inspection) -> AsyncIterator[str]:
        database = inspection.database
        await database.read(self._resume)
        try:
            # In short reads, so that the server's own file does not grow behind a long one.
            while await database.read(self._replay_some):
                pass
            found, heads = await database.read(self._compare)
        except _Unreplayable as error:
            yield str(error)
            return
        await self._count_published(heads)
        for fault in found:
            yield fault
        for news, published, due in self._file.execute(
            "SELECT news, published, due + awarded FROM league_news "
            "WHERE published != due + awarded ORDER BY news"
        ):
            yield f"{news} was published {published} times, and is due {due}"
        self._file.execute("DELETE FROM league_news WHERE due = published")
        progress = self._position, self._digest.hexdigest(), list(heads.items())
        self._workspace.checkpoint.put(_NAME, progress)

    def _resume(self, transaction: Transaction) -> None:
        if progress := self._workspace.checkpoint.take(_NAME):
            position, digest, published = progress
            self._advance_to(transaction, position)
            if self._digest.hexdigest() == digest:
                self._published = dict(published)
                return
        self._position, self._digest = 0, hashlib.sha256()
        schema.projections.drop_all(self._rebuilt.connection)
        schema.projections.create_all(self._rebuilt.connection)
        self._file.execute("DROP TABLE IF EXISTS league_news")
        self._file.execute(_TALLY)
        self._recounts.clear()

    def _advance_to(self, transaction: Transaction, last: int) -> None:
        position = schema.journal.c.position
        passed = select(schema.journal).where(position > self._position, position <= last)
        for row in stream(transaction, passed.order_by(position)):
            self._digest.update(content_of(row))
        self._position = last

    def _replay_some(self, transaction: Transaction) -> bool:
        """Gives whether more is left."""
        entries = list(islice(journal.read(transaction, self._position), _ENTRIES_AT_ONCE))
        if entries:
            self._count("due", self._apply(entries))
            self._advance_to(transaction, entries[-1][0])
        return len(entries) == _ENTRIES_AT_ONCE

    def _apply(self, entries: Sequence[tuple[int, JournalEntry]]) -> list[News]:
        try:
            return projections.apply_all(self._rebuilt, entries)
        except Exception as error:
            among = f"among {entries[0][0]} to {entries[-1][0]}"
            fault = f"a journal entry {among} cannot be replayed: {type(error).__name__}"
            raise _Unreplayable(fault) from error

    def _compare(self, transaction: Transaction) -> tuple[list[str], outbox.Positions]:
        while self._replay_some(transaction):
            pass
        found = [
            f"{table.name} differs from a rebuild at {key}"
            for table in schema.projections.sorted_tables
            if _digest(table, transaction) != _digest(table, self._rebuilt)
            for key in _differing(table, transaction, self._rebuilt)
        ]
        self._file.execute("UPDATE league_news SET awarded = 0")
        self._count("awarded", tournament_audit.prizes_due(transaction))
        found += tournament_audit.faults(transaction, self._recounts)
        return found, outbox.heads(transaction)

    async def _count_published(self, heads: outbox.Positions) -> None:
        index = self._workspace.events
        for shard, head in heads.items():
            span = Span("league", shard, self._published.get(shard, 0), head)
            async for kind, _, handle in index.find(span, _NEWS):
                self._count("published", [_NEWS[kind].FromString(index.payload(handle))])

    def _count(self, column: str, news: Iterable[News]) -> None:
        self._file.executemany(
            f"INSERT INTO league_news (news, {column}) VALUES (?, 1) "
            f"ON CONFLICT (news) DO UPDATE SET {column} = {column} + 1",
            ([_in_words(one)] for one in news),
        )


def _digest(table: Table, transaction: Transaction) -> int:
    return sum(digest_of("", content_of(row)) for row in stream(transaction, select(table)))


def _differing(table: Table, first: Transaction, second: Transaction) -> list[str]:
    """The keys of the rows that only one of them has."""
    with closing(open_scratch()) as file:
        columns = ", ".join(f"c{n}" for n in range(len(table.c)))
        file.execute(f"CREATE TABLE both ({columns})")
        for transaction in (first, second):
            insert = f"INSERT INTO both VALUES ({','.join('?' * len(table.c))})"
            file.executemany(insert, map(tuple, stream(transaction, select(table))))
        lone = file.execute(f"SELECT * FROM both GROUP BY {columns} HAVING count(*) = 1")
        return sorted({"/".join(map(str, row[: len(table.primary_key)])) for row in lone})


def _in_words(news: News) -> str:
    if isinstance(news, PrizeAwarded):
        return f"the prize {news.key} of {news.amount} to {news.account_id}"
    return f"the rating {news.rating} of {news.account_id} for {news.players} players"
