"""How a subscriber polls. It replaces a method of FastStream, whose version pyproject.toml bounds.

FastStream sleeps after an empty poll, which delays the next record, and hands over every batch at
once. Each batch costs a consumer two commits, also if it only passes the events.
"""

import asyncio
from collections.abc import Callable
from typing import Final

from aiokafka import AIOKafkaConsumer, ConsumerRecord

from pisti_platform.bus.pacing import LATER, Pacer

Batch = tuple[ConsumerRecord, ...]

# So long do records gather, unless one of them is wanted.
GATHER_SECONDS: float = 3
# The most that a consumer's batches are apart under load; see `pacing`.
GAP_SECONDS: float = LATER
# An observer's always are, as every gateway is sent every record. A player may be waiting.
OBSERVER_GAP_SECONDS: Final = 0.05
_POLL_SECONDS: Final = 1
# Long enough for a broker that has records to send them.
_FETCH_SECONDS: Final = 0.03
_MAX_RECORDS: Final = 500


class Poller:
    def __init__(self, is_wanted: Callable[[bytes], bool] | None, rest_seconds: float = 0) -> None:
        """Without `is_wanted` it rests after every batch, and with it only under load."""
        self._rest_seconds = rest_seconds
        self._is_wanted = is_wanted
        self._pacer = Pacer(min(rest_seconds, GAP_SECONDS))
        self._quiet_from = 0.0

    async def next_batch(self, consumer: AIOKafkaConsumer) -> Batch:
        now = asyncio.get_running_loop().time
        if is_resting := now() < self._quiet_from:
            await asyncio.sleep(self._quiet_from - now())
        batch = await _poll(consumer, _POLL_SECONDS, _MAX_RECORDS)
        rest_seconds = self._rest_seconds
        if batch and self._is_wanted:
            batch = await _gather(consumer, batch, self._is_wanted, is_resting)
            self._pacer.note_batch(now())
            rest_seconds = self._pacer.wait_seconds(now())
        # After a full batch, more are waiting.
        self._quiet_from = now() + rest_seconds if 0 < len(batch) < _MAX_RECORDS else 0
        return batch


async def _gather(
    consumer: AIOKafkaConsumer, batch: Batch, is_wanted: Callable[[bytes], bool], has_rested: bool
) -> Batch:
    now = asyncio.get_running_loop().time
    until, fresh = now() + GATHER_SECONDS, batch
    if has_rested and len(batch) < _MAX_RECORDS:
        # That was only what the client had fetched ahead, as the rest began.
        fresh = batch = batch + await _poll(consumer, _FETCH_SECONDS, _MAX_RECORDS - len(batch))
    while fresh and len(batch) < _MAX_RECORDS and now() < until:
        if any(is_wanted(record.value or b"") for record in fresh):
            break
        fresh = await _poll(consumer, until - now(), _MAX_RECORDS - len(batch))
        batch += fresh
    return batch


async def _poll(consumer: AIOKafkaConsumer, seconds: float, most: int) -> Batch:
    """It ends as soon as there is a record."""
    found = await consumer.getmany(timeout_ms=max(1, int(seconds * 1000)), max_records=most)
    return tuple(record for records in found.values() for record in records)
