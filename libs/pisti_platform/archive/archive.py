"""Puts pieces into the archive and fetches them. Nothing is believed without its digest."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Final, TypeVar

from cachetools import LRUCache
from prometheus_client import Counter

from pisti_contracts.platform_pb2 import Envelope
from pisti_platform import deadlines
from pisti_platform.archive.pieces import (
    ArchiveFailed,
    NotAtHand,
    Piece,
    PieceLost,
    decode,
    digest_of,
)
from pisti_platform.archive.places import Folder, Place, place_named_by
from pisti_platform.archive.settings import ArchiveSettings
from pisti_platform.outages import Outage

T = TypeVar("T")
Rows = Sequence[Envelope]

FETCHED = Counter("pisti_archive_pieces_fetched", "Pieces read from the archive")
FAILURES = Counter(
    "pisti_archive_failures",
    "Times that the archive was away or had lost a piece, or that rows were too damaged to move",
    ["reason"],
)

_THREADS: Final = 4
_CACHE_BYTES: Final = 32 * 2**20
# What a parsed row takes beside its content.
_ROW_BYTES: Final = 600
_FETCH_SECONDS: Final = 60


def _memory_of(rows: Rows) -> int:
    return sum(len(row.payload) + _ROW_BYTES for row in rows)


class Archive:
    def __init__(
        self, settings: ArchiveSettings, data: Path | None, *, is_patient: bool = False
    ) -> None:
        """A patient one is a tool's, whose reads may wait for a piece."""
        self.is_patient = is_patient
        # Where new pieces go. Without it, old ones are still read from the folder they went to.
        self.place = place_named_by(settings)
        self._data = data and data.absolute()
        # Its own, so that a bucket that hangs takes no thread from anything else.
        self._threads = ThreadPoolExecutor(_THREADS, "archive")
        self._cache: LRUCache[str, Rows] = LRUCache(_CACHE_BYTES, _memory_of)
        self._cache_lock = Lock()
        self._outage = Outage("the archive failed", "the archive is back")
        # An alert sees a counter's first step only if it was exported as 0 before.
        for reason in ("away", "lost", "damaged"):
            FAILURES.labels(reason)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    def place_of(self, piece: Piece) -> Place:
        if self.place:
            return self.place
        if piece.place.startswith("s3://"):
            raise ArchiveFailed(
                f"PISTI_ARCHIVE_URL is not set, but old data of {piece.service} is in {piece.place}"
            )
        return Folder((self._data or Path()) / piece.place)

    def at_hand(self, piece: Piece, *, may_wait: bool) -> Rows | None:
        """For a transaction. Only a patient archive blocks."""
        return self._load(piece) if self.is_patient and may_wait else self._cached(piece)

    async def fetch(self, piece: Piece) -> Rows:
        try:
            async with asyncio.timeout(deadlines.seconds_left(_FETCH_SECONDS)):
                return await self._run(self._load, piece)
        except TimeoutError:
            raise self._noted(ArchiveFailed("the archive did not answer in time")) from None

    async def check(self, piece: Piece) -> Piece:
        """Reads it afresh, and raises unless it is whole. Gives it with its place and its ETag."""
        _, etag = await self._run(self._read, piece)
        return piece._replace(place=self._noted_place(self.place_of(piece)), etag=etag)

    async def etags(self, beside: Piece) -> dict[str, str]:
        return await self._run(self.place_of(beside).etags, beside.folder)

    async def put(self, piece: Piece, content: bytes) -> Piece:
        """Returns once it has been read back whole, as `check` does."""
        assert self.place or piece.place
        await self._run(self.place_of(piece).put, piece.name, content)
        return await self.check(piece)

    def _noted_place(self, place: Place) -> str:
        """A folder inside the data folder is still found when that is moved."""
        if isinstance(place, Folder) and self._data and place.path.is_relative_to(self._data):
            return str(place.path.relative_to(self._data))
        return place.url

    def _cached(self, piece: Piece) -> Rows | None:
        with self._cache_lock:
            return self._cache.get(piece.name)

    def _load(self, piece: Piece) -> Rows:
        if (rows := self._cached(piece)) is None:
            rows = decode(self._read(piece)[0])
            FETCHED.inc()
            if _memory_of(rows) <= _CACHE_BYTES:
                with self._cache_lock:
                    self._cache[piece.name] = rows
        return rows

    def _read(self, piece: Piece) -> tuple[bytes, str]:
        place = self.place_of(piece)
        if (found := place.get(piece.name)) is None:
            raise PieceLost(f"the archive {place.url} lacks {piece.name}")
        if digest_of(found[0]) != piece.digest:
            raise PieceLost(f"{piece.name} in the archive {place.url} was changed")
        return found

    async def _run(self, work: Callable[..., T], *args: object) -> T:
        try:
            running = asyncio.get_running_loop().run_in_executor(self._threads, work, *args)
        except RuntimeError:
            raise ArchiveFailed("the archive is closed") from None
        try:
            result = await running
        except ArchiveFailed as failure:
            raise self._noted(failure) from None
        self._outage.end()
        return result

    def _noted(self, failure: ArchiveFailed) -> ArchiveFailed:
        FAILURES.labels("lost" if isinstance(failure, PieceLost) else "away").inc()
        # A tool prints the failure itself.
        if not self.is_patient:
            self._outage.begin(str(failure))
        return failure


class Loan:
    """The pieces that one unit of work has asked for. It keeps them until the work is done."""

    def __init__(self, archive: Archive, *, may_wait: bool = False) -> None:
        """No write may wait, not even a tool's: it holds locks that a running server needs."""
        self._at_hand = partial(archive.at_hand, may_wait=may_wait)
        self._archive = archive
        self._fetched: dict[Piece, Rows] = {}
        self._lost: dict[Piece, PieceLost] = {}

    def rows(self, pieces: Sequence[Piece]) -> list[Rows]:
        """A loss is raised inside the work, which may have another copy to turn to."""
        for piece in self._lost.keys() & pieces:
            raise self._lost[piece]
        found = {one: self._fetched.get(one) or self._at_hand(one) for one in pieces}
        if None in found.values():
            raise NotAtHand(pieces)
        return [found[one] or () for one in pieces]

    async def fetch(self, pieces: Sequence[Piece]) -> None:
        await asyncio.gather(*map(self._fetch, pieces))

    async def _fetch(self, piece: Piece) -> None:
        try:
            self._fetched[piece] = await self._archive.fetch(piece)
        except PieceLost as loss:
            self._lost[piece] = loss


# For a database that nobody has given an archive. It reads no setting.
UNSET: Final = Archive(ArchiveSettings.model_construct(), None)
