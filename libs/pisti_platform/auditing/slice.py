"""What a check is given: the rows and events of a few subjects, as of one snapshot."""

import marshal
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import ExitStack
from typing import Any, Concatenate, Final, NamedTuple, ParamSpec, TypeVar

import orjson
from google.protobuf.message import Message

from pisti_platform.auditing.checkpoint import Notes
from pisti_platform.auditing.event_index import Block, EventIndex, block_at
from pisti_platform.auditing.scopes import Scope
from pisti_platform.auditing.scratch import as_transaction, open_scratch
from pisti_platform.auditing.snapshots import Reach, Row, content_of, digest_of, reader_of
from pisti_platform.storage.database import Database, Transaction
from pisti_platform.topics import source_of

M = TypeVar("M", bound=Message)
P = ParamSpec("P")
T = TypeVar("T")

# From a subject, and up to but not including another. SQLite sorts bytes after any text.
Bounds = tuple[str, str | bytes]
END: Final = b""

_NOTE: Final = "(note)"
_SHORT_SLICES_IN_ONE: Final = 20
_WITHIN: Final = "subject >= ? AND subject < ?"


class Emitted(NamedTuple):
    shard: int
    position: int
    key: str
    payload: bytes


class Pile:
    """The rows, events and notes that wait to be checked, on disk and sorted by subject."""

    def __init__(self, scope: Scope, index: EventIndex) -> None:
        self.scope = scope
        self.index = index
        self._opened = ExitStack()
        self._file = open_scratch()
        self._opened.callback(self._file.close)
        self.transaction = self._opened.enter_context(as_transaction(self._file))
        self._run = self._file.execute
        self._run("CREATE TABLE _rows (subject TEXT, kind TEXT, content BLOB)")
        self._run("CREATE TABLE _events (subject TEXT, kind TEXT, source, shard, position, handle)")
        self._inserts = {}
        # The columns have no types, so that a value which was tampered with stays as it is.
        for table, columns, _, key, *_ in scope.rows:
            self._run(f'CREATE TABLE "{table}" ({_quoted(columns)})')
            if key:
                self._run(f'CREATE INDEX "_{table}" ON "{table}" ({_quoted(key)})')
            self._inserts[table] = f'INSERT INTO "{table}" VALUES ({",".join("?" * len(columns))})'

    def close(self) -> None:
        self._opened.close()

    def add_rows(self, rows: Iterable[Row]) -> None:
        self._file.executemany("INSERT INTO _rows VALUES (?, ?, ?)", rows)

    def add_shared(self, row: Row) -> None:
        self._run(self._inserts[row.table], marshal.loads(row.content))

    def add_notes(self, notes: Notes) -> None:
        self.add_rows(Row(note[0], _NOTE, content_of(note)) for note in notes)

    def add_event(self, subject: str, kind: str, block: Block, position: int, handle: int) -> None:
        row = subject, kind, block.source, block.shard, position, handle
        self._run("INSERT INTO _events VALUES (?, ?, ?, ?, ?, ?)", row)

    def sort(self) -> None:
        self._run("CREATE INDEX _rows_in_order ON _rows (subject, kind)")
        self._run("CREATE INDEX _events_in_order ON _events (subject, kind)")

    def cut(self, bounds: Bounds, size: int) -> Iterator[Bounds]:
        """Into even slices of at most about `size` items. No subject is divided.

        New ids come last, so the last slice is checked again by most audits, and is kept short.
        """
        both = " UNION ALL ".join(
            f"SELECT subject FROM {table} WHERE {_WITHIN}" for table in ("_rows", "_events")
        )
        [(count,)] = self._run(f"SELECT count(*) FROM ({both})", bounds * 2)
        start, held, share = bounds[0], 0, count / max(1, -(-count // size))
        short = size // _SHORT_SLICES_IN_ONE
        last_from = count - short if bounds[1] == END and count > 2 * short else count
        previous = None
        for place, (subject,) in enumerate(self._run(f"{both} ORDER BY subject", bounds * 2)):
            if (held >= share or place - held < last_from <= place) and subject != previous:
                yield start, subject
                start, held = subject, 0
            held, previous = held + 1, subject
        yield start, bounds[1]

    def lay_out(self, bounds: Bounds) -> int:
        """Puts these subjects' rows, and no others, in the tables. Gives their digest."""
        for rows in self.scope.rows:
            if not rows.is_shared:
                self._run(f'DELETE FROM "{rows.table}"')
        digest = 0
        query = f"SELECT kind, content FROM _rows WHERE {_WITHIN} AND kind != ?"
        for table, content in self._run(query, (*bounds, _NOTE)):
            digest += digest_of(table, content)
            self._run(self._inserts[table], marshal.loads(content))
        return digest

    def blocks(self, bounds: Bounds) -> bytes:
        """Where these subjects' events lie, as JSON."""
        places = self._run(f"SELECT source, shard, position FROM _events WHERE {_WITHIN}", bounds)
        return orjson.dumps(sorted({(*shard, block_at(position)) for *shard, position in places}))

    def events(self, bounds: Bounds, kind: str) -> Iterator[tuple[int, int, int]]:
        return self._run(
            f"SELECT shard, position, handle FROM _events WHERE {_WITHIN} AND kind = ? "
            "ORDER BY shard, position",
            (*bounds, kind),
        )

    def notes(self, bounds: Bounds) -> list[tuple[str, str, Any]]:
        query = f"SELECT content FROM _rows WHERE {_WITHIN} AND kind = ?"
        return [marshal.loads(content) for (content,) in self._run(query, (*bounds, _NOTE))]

    def has_row(self, table: str, subject: str) -> bool:
        query = "SELECT 1 FROM _rows WHERE subject = ? AND kind = ?"
        return self._run(query, (subject, table)).fetchone() is not None


class Slice:
    def __init__(
        self,
        pile: Pile,
        bounds: Bounds,
        reach: Reach,
        database: Database,
        consumer: str | None,
        notes: Notes,
    ) -> None:
        self._pile = pile
        self._bounds = bounds
        self._reach = reach
        # As it is by now. It is only for following a row to a value that never changes.
        self.database = database
        self._own = database.service
        self._consumer = consumer
        # Of the scope's fold, about any subject.
        self.all_notes = notes
        self.is_settled = True

    def read(
        self, work: Callable[Concatenate[Transaction, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs the work on a database that has only this slice's rows."""
        return work(self._pile.transaction, *args, **kwargs)

    async def events(self, event: type[M], consumer: str | None = None) -> AsyncIterator[M]:
        """Those that had been heard, or emitted. So one that is still on its way is no fault."""
        for one, is_heard in self._among_published(event, consumer or self._consumer):
            if is_heard:
                yield one

    async def published(self, event: type[M]) -> AsyncIterator[M]:
        """Heard or not."""
        for one, _ in self._among_published(event, None):
            yield one

    def emitted(self, event: type[Message]) -> Iterator[Emitted]:
        """The service's own events, as they lie in its outbox."""
        index = self._pile.index
        for shard, position, handle in self._places(event):
            if position <= self._heard_up_to(self._own, shard, None):
                yield Emitted(shard, position, index.key(handle), index.payload(handle))

    def notes(self) -> list[tuple[str, str, Any]]:
        """The fold's notes about this slice's subjects, as (subject, item, value)."""
        return self._pile.notes(self._bounds)

    def has_row(self, table: str, subject: str) -> bool:
        """About any subject. Only for a scope with a fold, of which no slice is passed over."""
        assert self._pile.scope.fold
        return self._pile.has_row(table, subject)

    def check_again(self) -> None:
        """Keeps the checkpoint from passing this slice."""
        self.is_settled = False

    def _among_published(self, event: type[M], consumer: str | None) -> Iterator[tuple[M, bool]]:
        source = source_of(event)
        for shard, position, handle in self._places(event):
            is_heard = position <= self._heard_up_to(source, shard, consumer)
            yield event.FromString(self._pile.index.payload(handle)), is_heard

    def _places(self, event: type[Message]) -> Iterator[tuple[int, int, int]]:
        name = event.DESCRIPTOR.full_name
        if event not in self._pile.scope.events:
            raise LookupError(f"{name} is not in the scope {self._pile.scope.name}")
        return self._pile.events(self._bounds, name)

    def _heard_up_to(self, source: str, shard: int, consumer: str | None) -> int:
        return self._reach.get((reader_of(source, self._own, consumer), source, shard), 0)


def _quoted(names: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)
