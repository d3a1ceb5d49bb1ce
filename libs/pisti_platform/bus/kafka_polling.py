"""How a subscriber polls. It replaces a method of FastStream, whose version pyproject.toml bounds.

FastStream sleeps after an empty poll, which delays the next record, and hands over every batch at
once. Each batch costs a consumer two commits, also if it only passes the events.
"""

import asyncio
from collections.abc import Callable
from typing import Final

from aiokafka import AIOKafkaConsumer, ConsumerRecord

Batch = tuple[ConsumerRecord, ...]

# So long do records gather, unless one of them is wanted.
GATHER_SECONDS: float = 0.5
# Under load, batches are this far apart. After a quiet spell a wanted record goes at once.
GAP_SECONDS: float = 0.2
# Likewise for observers, for whom a player may be waiting. Every gateway is sent every record.
OBSERVER_GAP_SECONDS: Final = 0.05
_POLL_SECONDS: Final = 1
_MAX_RECORDS: Final = 500


class Poller:
    def __init__(self, is_wanted: Callable[[bytes], bool] | None, rest_seconds: float = 0) -> None:
        """Without `is_wanted`, a record waits only until `rest_seconds` after the last batch."""
        self._rest_seconds = rest_seconds
        self._is_wanted = is_wanted
        self._quiet_from = 0.0

    async def next_batch(self, consumer: AIOKafkaConsumer) -> Batch:
        now = asyncio.get_running_loop().time
        if self._is_wanted is None and now() < self._quiet_from:
            await asyncio.sleep(self._quiet_from - now())
        batch = fresh = await _poll(consumer, _POLL_SECONDS, _MAX_RECORDS)
        if self._is_wanted is None:
            if 0 < len(batch) < _MAX_RECORDS:
                self._quiet_from = now() + self._rest_seconds
            return batch
        until, is_awaited = now() + GATHER_SECONDS, False
        while fresh and len(batch) < _MAX_RECORDS:
            if not is_awaited and any(self._is_wanted(record.value or b"") for record in fresh):
                until, is_awaited = self._quiet_from, True
            if now() >= until:
                break
            fresh = await _poll(consumer, until - now(), _MAX_RECORDS - len(batch))
            batch += fresh
        if is_awaited:
            self._quiet_from = now() + GAP_SECONDS
        return batch


async def _poll(consumer: AIOKafkaConsumer, seconds: float, most: int) -> Batch:
    """It ends as soon as there is a record."""
    found = await consumer.getmany(timeout_ms=max(1, int(seconds * 1000)), max_records=most)
    return tuple(record for records in found.values() for record in records)
