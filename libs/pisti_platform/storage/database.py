"""A unit of work is a plain function of a `Transaction`, and runs alike on both databases."""

import time
import zlib
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from itertools import chain
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from google.protobuf.message import Message
from sqlalchemy import (
    Connection,
    CursorResult,
    Executable,
    Row,
    Table,
    text,
)
from sqlalchemy.dialects import postgresql, sqlite

from pisti_contracts.platform_pb2 import Envelope
from pisti_platform import deadlines, tracing
from pisti_platform.archive.archive import UNSET, Archive, Loan, Rows
from pisti_platform.archive.pieces import NotAtHand, Piece
from pisti_platform.storage.one_statement import is_one_statement, one_statement
from pisti_platform.storage.schema import outbox, outbox_heads
from pisti_platform.storage.statements import OnConflict, insert_text
from pisti_platform.topics import topic_of

P = ParamSpec("P")
T = TypeVar("T")
AnyRow = Row[*tuple[Any, ...]]
Unit = Callable[[Connection], Any]
Write = Callable[[Unit], Awaitable[Any]]
CountCommit = Callable[[Write, Unit], Awaitable[Any]]

# Under SQLite's limit of 32,766 parameters for any table of ours.
_ROWS_PER_STATEMENT = 1000
# With less time than this, a write is not begun. In a long queue each would run and be undone.
WORK_SECONDS = 0.2
_LOCK = text("SELECT pg_advisory_xact_lock(key) FROM unnest(CAST(:keys AS bigint[])) AS key")
_LOCK_SHARED = text("SELECT pg_advisory_xact_lock_shared(CAST(:key AS bigint))")


def schema_name(service: str) -> str:
    return f"pisti_{service}"


class _OutboxRow(NamedTuple):
    shard: int
    position: int
    key: str
    type: str
    payload: bytes
    at_ms: int
    trace: str


class Transaction:
    def __init__(self, connection: Connection, trace: str = "", loan: Loan | None = None) -> None:
        self.connection = connection
        self._loan = loan or Loan(UNSET)
        # What is emitted goes on with this trace.
        self.trace = trace
        self.is_postgres = connection.dialect.name == "postgresql"
        self._emitted: defaultdict[int, list[tuple[str, str, bytes, int, str]]] = defaultdict(list)
        self._packed: dict[tuple[int, int], bytes] = {}

    def execute(self, statement: Executable, /, **values: object) -> CursorResult[*tuple[Any, ...]]:
        """`values` are for a statement that is built once, which costs a third as much."""
        return self.connection.execute(statement, values)

    def insert(self, table: Table) -> postgresql.Insert | sqlite.Insert:
        """An insert that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
        return postgresql.insert(table) if self.is_postgres else sqlite.insert(table)

    def insert_rows(
        self,
        table: Table,
        rows: Sequence[tuple[object, ...]],
        *,
        replacing: bool = False,
        skipping: bool = False,
        adding: bool = False,
    ) -> None:
        """Inserts whole rows in order, many in one statement. It is the fast way to write.

        A row whose key is taken can replace the stored one, be skipped, or add its numbers to it.
        Only with `skipping` may two of the rows have one key.
        """
        on_conflict: OnConflict = (
            "replace" if replacing else "skip" if skipping else "add" if adding else "fail"
        )
        if rows:
            for statement, values in self._inserts(table, rows, on_conflict):
                self.connection.exec_driver_sql(statement, values)

    def upsert_rows(
        self, table: Table, rows: Sequence[tuple[object, ...]], clauses: str
    ) -> list[AnyRow]:
        """Like `insert_rows`, with SQL from `ON CONFLICT` on. Gives what that returns, if any."""
        returned: list[AnyRow] = []
        for statement, values in self._inserts(table, rows, "fail") if rows else ():
            result = self.connection.exec_driver_sql(f"{statement} {clauses}", values)
            returned += result.all() if result.returns_rows else ()
        return returned

    def lock(self, *names: str) -> None:
        """Waits for writers that hold these names, in turn. SQLite has only one writer anyway."""
        if self.is_postgres and names:
            self.execute(_LOCK, keys=[zlib.crc32(name.encode()) for name in names])

    def lock_shared(self, name: str) -> None:
        """Many may hold a name so. They keep out, and wait for, only those who `lock` it."""
        if self.is_postgres:
            self.execute(_LOCK_SHARED, key=zlib.crc32(name.encode()))

    def archived(self, pieces: Sequence[Piece]) -> list[Rows]:
        """The rows of each. If one has to be fetched first, the work ends here and is run again."""
        return self._loan.rows(pieces)

    def emit(self, key: str, event: Message) -> None:
        """Publishes the event if, and only if, this transaction commits."""
        now_ms = time.time_ns() // 1_000_000
        entry = key, event.DESCRIPTOR.full_name, event.SerializeToString(), now_ms, self.trace
        self._emitted[topic_of(type(event)).shard_for(key)].append(entry)

    def emit_packed(self, key: str, event: Message, packed: bytes) -> int:
        """As `emit`, but the outbox stores `packed`, which its readers unpack. Gives the position.

        It locks the event's shard at once, so emit in the order of the shards.
        """
        self.emit(key, event)
        shard = topic_of(type(event)).shard_for(key)
        position = self._advance_heads([(shard, 0)])[shard] + len(self._emitted[shard])
        self._packed[shard, position] = packed
        return position

    def write_outbox(self) -> list[_OutboxRow]:
        """Gives the events. It runs last and in shard order, to lock briefly and safely."""
        if not self._emitted:
            return []
        counts = sorted((shard, len(entries)) for shard, entries in self._emitted.items())
        heads = self._advance_heads(counts)
        events = [
            _OutboxRow(shard, position, *entry)
            for shard, entries in self._emitted.items()
            for position, entry in enumerate(entries, heads[shard] - len(entries) + 1)
        ]
        rows = [
            event._replace(payload=packed) if (packed := self._packed.get(event[:2])) else event
            for event in sorted(events)
        ]
        self.insert_rows(outbox, rows)
        return events

    def _advance_heads(self, counts: Sequence[tuple[int, int]]) -> dict[int, int]:
        # The shards of a service's further topics have no head until their first event.
        [(advance, values)] = self._inserts(outbox_heads, counts, "add")
        advanced = self.connection.exec_driver_sql(f"{advance} RETURNING shard, position", values)
        return dict(advanced.all())

    def _inserts(
        self, table: Table, rows: Sequence[tuple[object, ...]], on_conflict: OnConflict
    ) -> Iterator[tuple[str, Any]]:
        head, tail = insert_text(table, self.is_postgres, on_conflict)
        if self.is_postgres:
            yield head + tail, [tuple(map(list, zip(*rows, strict=True)))]
            return
        # Not executemany, which hands back the interpreter lock and waits for it on every row.
        marks = f"({','.join('?' * len(rows[0]))})"
        for start in range(0, len(rows), _ROWS_PER_STATEMENT):
            chunk = rows[start : start + _ROWS_PER_STATEMENT]
            statement = f"{head} VALUES {','.join([marks] * len(chunk))}{tail}"
            yield statement, tuple(chain.from_iterable(chunk))


class _Statement(Transaction):
    """What `one_statement` work is given, so that a wrong mark shows on SQLite too."""

    _is_used = False

    def execute(self, statement: Executable, /, **values: object) -> CursorResult[*tuple[Any, ...]]:
        assert not self._is_used, "a second statement would see another snapshot"
        self._is_used = True
        return super().execute(statement, **values)


class Database(ABC):
    """One service's database. An outage, or a missed deadline, is raised as `Unavailable`."""

    def __init__(self, service: str) -> None:
        self.service = service
        # A running service sets it, to make each write through it; see `runs.py`.
        self.count_commit: CountCommit | None = None
        self.archive = UNSET
        self._emit_listeners: list[Callable[[list[Envelope]], None]] = []

    @property
    def parts(self) -> Sequence["Database"]:
        """The databases over which the service's shards are spread. Most have only this one."""
        return (self,)

    def part_of(self, shard: int) -> "Database":
        """Where a shard of the outbox lies, with all else that is stored under its keys."""
        return self

    async def write(
        self, work: Callable[Concatenate[Transaction, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Returns once the work is on disk; an exception undoes it all.

        The work may run on another thread, and more than once, so it must touch nothing else.
        """
        trace, deadline, loan = tracing.current(), deadlines.current(), Loan(self.archive)

        def unit(connection: Connection) -> tuple[T, list[_OutboxRow]]:
            deadlines.check(deadline - WORK_SECONDS)
            transaction = Transaction(connection, trace, loan)
            outcome = work(transaction, *args, **kwargs), transaction.write_outbox()
            deadlines.check(deadline)  # It may have waited for a lock.
            return outcome

        count = self.count_commit
        result: T
        while True:
            try:
                result, emitted = await (count(self._write, unit) if count else self._write(unit))
                break
            except NotAtHand as lack:
                await loan.fetch(lack.pieces)
        deadlines.allow_to_finish()
        if emitted:
            events = [Envelope(source=self.service, **row._asdict()) for row in emitted]
            for listener in self._emit_listeners:
                listener(events)
        return result

    async def read(
        self, work: Callable[Concatenate[Transaction, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs the work on one snapshot. No transaction waits for the archive: it is run again."""
        deadline, loan = deadlines.current(), Loan(self.archive, may_wait=True)
        kind = _Statement if is_one_statement(work) else Transaction

        def unit(connection: Connection) -> T:
            deadlines.check(deadline)
            return work(kind(connection, loan=loan), *args, **kwargs)

        while True:
            try:
                return await self._read(one_statement(unit) if kind is _Statement else unit)
            except NotAtHand as lack:
                await loan.fetch(lack.pieces)

    def use_archive(self, archive: Archive) -> None:
        for database in (self, *self.parts):
            database.archive = archive

    def on_emit(self, listener: Callable[[list[Envelope]], None]) -> None:
        """After each commit that published events, the listener is given them. All share them."""
        self._emit_listeners.append(listener)

    def limit_waits(self, seconds: float) -> None:  # noqa: B027
        """Gives up sooner on a server that does not answer. For work that is always quick."""

    async def problem(self) -> str | None:
        """Why it takes no writes, if it takes none."""
        return None

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def _write(self, unit: Callable[[Connection], T]) -> T: ...

    @abstractmethod
    async def _read(self, unit: Callable[[Connection], T]) -> T: ...
