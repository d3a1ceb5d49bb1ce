"""The events that an audit needs, read once from the outboxes and kept on disk by type.

They are read in blocks. The checkpoint keeps a digest of each, by which a later audit sees whether
the history that it has passed is still the same.
"""

import hashlib
import zlib
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping
from typing import Final, NamedTuple

from pisti_contracts.platform_pb2 import Envelope
from pisti_platform.auditing.checkpoint import Checkpoint
from pisti_platform.auditing.scratch import open_scratch
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Database

_EVENTS_A_BLOCK: Final = 200
_PACK_FROM_BYTES: Final = 2000


class Block(NamedTuple):
    source: str
    shard: int
    number: int

    @property
    def passed(self) -> int:
        """The position before its first."""
        return self.number * _EVENTS_A_BLOCK

    @property
    def end(self) -> int:
        return self.passed + _EVENTS_A_BLOCK


class Span(NamedTuple):
    """The events of one shard that come after `passed`, up to `last`."""

    source: str
    shard: int
    passed: int
    last: int

    def blocks(self) -> Iterator[Block]:
        if self.passed < self.last:
            for number in range(block_at(self.passed + 1), block_at(self.last) + 1):
                yield Block(self.source, self.shard, number)


def block_at(position: int) -> int:
    return (position - 1) // _EVENTS_A_BLOCK


class EventIndex:
    def __init__(self, everyone: Mapping[str, Database], checkpoint: Checkpoint) -> None:
        self._everyone = everyone
        self._digests = checkpoint.file
        self._file = open_scratch()
        self._file.executescript(
            """
            CREATE TABLE events (
                type TEXT, source TEXT, shard INT, position INT, key TEXT, is_packed, payload,
                UNIQUE (type, source, shard, position)
            );
            CREATE TABLE loaded (
                source TEXT, shard INT, number INT, last INT, PRIMARY KEY (source, shard, number)
            ) WITHOUT ROWID;
            """
        )

    def close(self) -> None:
        self._file.close()

    async def find(self, span: Span, types: Iterable[str]) -> AsyncIterator[tuple[str, int, int]]:
        """The type, the position and a handle of each such event, type by type."""
        for block in span.blocks():
            await self._load(block, min(span.last, block.end))
        for name in types:
            for position, handle in self._file.execute(
                "SELECT position, rowid FROM events WHERE type = ? AND source = ? AND shard = ? "
                "AND position > ? AND position <= ? ORDER BY position",
                (name, *span),
            ):
                yield name, position, handle

    def key(self, handle: int) -> str:
        [(key,)] = self._file.execute("SELECT key FROM events WHERE rowid = ?", [handle])
        return str(key)

    def payload(self, handle: int) -> bytes:
        query = "SELECT is_packed, payload FROM events WHERE rowid = ?"
        is_packed, payload = self._file.execute(query, [handle]).fetchone()
        return zlib.decompress(payload) if is_packed else bytes(payload)

    async def first_change(self, archived: Mapping[str, outbox.Positions]) -> Span | None:
        """A block that is not as an earlier audit read it.

        Of those in the archive only each shard's last is read, which shows whose archive it is.
        """
        latest = None
        for *place, last, digest in self._digests.execute(
            "SELECT source, shard, number, last, digest FROM blocks "
            "ORDER BY source DESC, shard DESC, number DESC"
        ):
            block = Block(*place)
            is_latest, latest = block[:2] != latest, block[:2]
            if last <= archived.get(block.source, {}).get(block.shard, 0) and not is_latest:
                continue
            if _digest(await self._read(block, last)) != digest:
                return Span(block.source, block.shard, block.passed, last)
        return None

    async def _load(self, block: Block, last: int) -> None:
        its = "WHERE source = ? AND shard = ? AND number = ? AND last >= ?"
        if self._file.execute(f"SELECT 1 FROM loaded {its}", (*block, last)).fetchone():
            return
        # To its end, so that a digest never covers less than it did.
        envelopes = await self._read(block, block.end)
        self._file.executemany(
            "INSERT OR IGNORE INTO events VALUES (?, ?, ?, ?, ?, ?, ?)",
            (
                (one.type, *block[:2], one.position, one.key, *_packed(one.payload))
                for one in envelopes
            ),
        )
        last = max([last, *(one.position for one in envelopes[-1:])])
        self._file.execute("REPLACE INTO loaded VALUES (?, ?, ?, ?)", (*block, last))
        self._digests.execute(
            "REPLACE INTO blocks VALUES (?, ?, ?, ?, ?)", (*block, last, _digest(envelopes))
        )

    async def _read(self, block: Block, last: int) -> list[Envelope]:
        source, shard, _ = block
        database = self._everyone[source].part_of(shard)
        envelopes: list[Envelope] = []
        passed = block.passed
        while passed < last and (
            batch := await database.read(outbox.read_after, source, {shard: passed}, [shard])
        ):
            envelopes += [one for one in batch if one.position <= last]
            passed = batch[-1].position
        return envelopes


def _packed(payload: bytes) -> tuple[bool, bytes]:
    is_large = len(payload) >= _PACK_FROM_BYTES
    return is_large, zlib.compress(payload, 1) if is_large else payload


def _digest(envelopes: Iterable[Envelope]) -> bytes:
    digest = hashlib.sha256()
    for envelope in envelopes:
        digest.update(envelope.SerializeToString())
    return digest.digest()[:16]
