"""Gathers what is sent on a stream: at once when idle, in batches under load."""

import asyncio
import time
from collections import deque
from typing import Final, Generic, TypeVar

from google.protobuf.message import Message

M = TypeVar("M", bound=Message)

# Keeps a message well under gRPC's 4 MB, with records and resumed watches of about 50 kB.
_BATCH_BYTES: Final = 256 * 1024
_BATCH_ITEMS: Final = 500
_MAX_WAITING: Final = 200_000


class Overflow(Exception):
    """The other end does not keep up."""


class Batches(Generic[M]):
    def __init__(self, gap_seconds: float = 0) -> None:
        """A write costs both ends as much as several calls. After a batch of more than one item,
        the next is therefore gathered for `gap_seconds`."""
        self._gap_seconds = gap_seconds
        self._gathers_until = 0.0
        self._waiting: deque[M] = deque()
        self._ready = asyncio.Event()
        self._overflowed = False

    def put(self, item: M) -> None:
        if len(self._waiting) < _MAX_WAITING:
            self._waiting.append(item)
        else:
            self._overflowed = True
        self._ready.set()

    async def take(self) -> list[M]:
        if (left_seconds := self._gathers_until - time.monotonic()) > 0:
            await asyncio.sleep(left_seconds)
        while not self._waiting:
            self._ready.clear()
            await self._ready.wait()
        if self._overflowed:
            raise Overflow
        batch: list[M] = []
        size = 0
        while self._waiting and size < _BATCH_BYTES and len(batch) < _BATCH_ITEMS:
            batch.append(item := self._waiting.popleft())
            size += item.ByteSize()
        if len(batch) > 1 and not self._waiting:
            self._gathers_until = time.monotonic() + self._gap_seconds
        return batch
