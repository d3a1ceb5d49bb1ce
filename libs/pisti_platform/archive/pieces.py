"""A piece is one object of the archive: some rows of one kind, from one shard of one service.

It is a gzip file of `Envelope` messages, each preceded by its length as a varint. Its name holds
its SHA-256, so no piece ever replaces another, whoever else writes to the same place.
"""

import gzip
import hashlib
from collections.abc import Iterable, Sequence
from io import BytesIO
from typing import Final, NamedTuple

from google.protobuf.proto import parse_length_prefixed, serialize_length_prefixed

from pisti_contracts.platform_pb2 import Envelope
from pisti_platform.refusals import Unavailable

# The kind of the pieces that hold an outbox's rows.
EVENTS: Final = "events"
# In place of the ETag of a lost piece that the operator does not expect back.
GIVEN_UP: Final = "given up"


class Piece(NamedTuple):
    """Its row in `archive_pieces`."""

    kind: str
    shard: int
    # Events keep their positions. Other rows are numbered as they are archived.
    last_position: int
    first_position: int
    service: str
    digest: str
    size: int
    oldest_ms: int
    # Where it was put, and the version that the place then gave it.
    place: str = ""
    etag: str = ""

    @property
    def rows(self) -> int:
        return self.last_position - self.first_position + 1

    @property
    def positions(self) -> range:
        return range(self.first_position, self.last_position + 1)

    @property
    def folder(self) -> str:
        return f"{self.service}/{self.kind}/{self.shard:02}"

    @property
    def name(self) -> str:
        return f"{self.folder}/{self.first_position:012}-{self.digest}.gz"


class ArchiveFailed(Unavailable):
    """A player is told only that it is away. The operator is told the reason."""

    def __init__(self, reason: str) -> None:
        super().__init__("unavailable", "The archive is not answering. Try again.")
        self.args = (reason,)


class PieceLost(ArchiveFailed):
    """The archive answers, but a piece is missing or was changed."""


class NotAtHand(Exception):
    """Ends a transaction that needs these pieces. It is run again once they are fetched."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.pieces = pieces


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def encode(rows: Iterable[Envelope]) -> bytes:
    stream = BytesIO()
    for row in rows:
        serialize_length_prefixed(row, stream)
    # With no date in it, a second attempt makes the same object and leaves no orphan.
    return gzip.compress(stream.getvalue(), 6, mtime=0)


def decode(content: bytes) -> list[Envelope]:
    stream, rows = BytesIO(gzip.decompress(content)), []
    while (row := parse_length_prefixed(Envelope, stream)) is not None:
        rows.append(row)
    return rows
