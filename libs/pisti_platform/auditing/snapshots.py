"""Reads a scope's rows, and how far its service had come in the events at that moment."""

import hashlib
import marshal
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Final, NamedTuple

from sqlalchemy import select

from pisti_platform.auditing.event_index import Span
from pisti_platform.auditing.scopes import Scope
from pisti_platform.inspection import Inspection
from pisti_platform.storage import outbox, schema
from pisti_platform.storage.database import Transaction
from pisti_platform.topics import topic_of

# Stand for readers: what the service itself had published, and what all had a moment later.
EMITTED: Final = "(emitted)"
PUBLISHED: Final = "(published)"

# By reader, source and shard.
Reach = dict[tuple[str, str, int], int]

# Later versions give equal values different bytes.
_MARSHAL_VERSION: Final = 2


class Row(NamedTuple):
    subject: str
    table: str
    # Its values, marshalled.
    content: bytes


async def take_snapshot(
    inspection: Inspection, scope: Scope, keep: Callable[[Iterator[Row]], None]
) -> Reach:
    """`keep` is given the rows of each database. Others' heads are read after those rows."""
    database, reach = inspection.database, Reach()
    for place, part in enumerate(database.parts):
        for key, position in (await part.read(_read, scope, database.service, keep)).items():
            # The first has the consumers' cursors, and each has the heads of its own shards.
            if database.part_of(key[2]) is part if key[0] == EMITTED else place == 0:
                reach[key] = position
    topics = {topic_of(one) for one in (*scope.events, *(scope.fold.events if scope.fold else ()))}
    for source in sorted({topic.source for topic in topics}):
        for shard, head in (await inspection.heads(source)).items():
            reach[PUBLISHED, source, shard] = head
    wanted = {(topic.source, shard) for topic in topics for shard in topic.shards}
    return {key: position for key, position in reach.items() if key[1:] in wanted}


def reader_of(source: str, own: str, consumer: str | None) -> str:
    """A service knows its own events as it emits them, but a named consumer has to hear them."""
    return consumer or (EMITTED if source == own else own)


def spans_between(earlier: Reach, later: Reach) -> list[Span]:
    """The events that any reader has passed meanwhile, or has gone back over."""
    moves = defaultdict[tuple[str, int], list[int]](list)
    for key in earlier.keys() | later.keys():
        if len(both := {earlier.get(key, 0), later.get(key, 0)}) > 1:
            moves[key[1:]] += both
    return [
        Span(*shard, min(ends), min(max(ends), later.get((PUBLISHED, *shard), 0)))
        for shard, ends in sorted(moves.items())
    ]


def as_json(reach: Reach) -> list[tuple[str, str, int, int]]:
    return [(*key, position) for key, position in reach.items()]


def from_json(rows: Iterable[tuple[str, str, int, int]]) -> Reach:
    return {(reader, source, shard): position for reader, source, shard, position in rows}


def content_of(values: Iterable[Any]) -> bytes:
    return marshal.dumps(tuple(values), _MARSHAL_VERSION)


def digest_of(table: str, content: bytes) -> int:
    """Rows come in any order, so the digest of many is the sum of theirs."""
    return int.from_bytes(hashlib.sha256(table.encode() + content).digest()[:16])


def _read(
    transaction: Transaction, scope: Scope, own: str, keep: Callable[[Iterator[Row]], None]
) -> Reach:
    reach: Reach = {(EMITTED, own, shard): at for shard, at in outbox.heads(transaction).items()}
    for reader, source, shard, position in transaction.execute(select(schema.cursors)):
        if reader != outbox.RELAY:
            reach[reader, source, shard] = position
    keep(
        Row(str(row[0]), rows.table, content_of(row[1:]))
        for rows in scope.rows
        for row in rows.read(transaction)
    )
    return reach
