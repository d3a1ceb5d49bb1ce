"""All that leans on aiokafka's insides, which is why pyproject.toml bounds its version."""

import asyncio
from collections import deque
from contextlib import suppress
from typing import Any, Final
from weakref import WeakKeyDictionary

from aiokafka import AIOKafkaClient, AIOKafkaConsumer, AIOKafkaProducer
from aiokafka.errors import KafkaError, ProducerClosed

_UPDATES_A_SECOND: Final = 4
_CANCEL_SECONDS: Final = 0.5
_DRAIN_SECONDS: Final = 60

_update_metadata: Final = AIOKafkaClient._metadata_update
_updated_at: WeakKeyDictionary[AIOKafkaClient, deque[float]] = WeakKeyDictionary()


async def _update_metadata_paced(client: AIOKafkaClient, *arguments: Any) -> Any:
    """While a broker or a leader is away, aiokafka asks for metadata again with no pause."""
    now = asyncio.get_running_loop().time
    latest = _updated_at.setdefault(client, deque(maxlen=_UPDATES_A_SECOND))
    if len(latest) == _UPDATES_A_SECOND:
        await asyncio.sleep(latest[0] + 1 - now())
    latest.append(now())
    return await _update_metadata(client, *arguments)


AIOKafkaClient._metadata_update = _update_metadata_paced


def fetch_only_when_drained(consumer: AIOKafkaConsumer) -> None:
    """Else it soon asks for the other partitions alone, and the next fetch waits for the answer."""
    consumer._fetcher._prefetch_backoff = _DRAIN_SECONDS


def has_died(client: AIOKafkaProducer | AIOKafkaConsumer) -> bool:
    """An unexpected error ends one of its loops for good, and it tells nobody."""
    if isinstance(client, AIOKafkaProducer):
        loops = [client._sender.sender_task, client.client._sync_task]
    else:
        coordination = getattr(client._coordinator, "_coordination_task", None)
        loops = [coordination, client._fetcher._fetch_task, client._client._sync_task]
    return any(loop.done() for loop in loops if loop)


async def abandon(client: AIOKafkaProducer | AIOKafkaConsumer) -> None:
    """Ends it without Kafka's help. Its own `stop` can wait for a broker for ever."""
    client._closed = True
    if isinstance(client, AIOKafkaProducer):
        client._message_accumulator.fail_all(ProducerClosed())
        connections, parts = client.client, [client._sender]
    else:
        connections, parts = client._client, [client._coordinator, client._fetcher]
    for connection in list(connections._conns.values()):
        connection.close()
    tasks = [task for part in parts if part for task in _tasks_of(part)]
    # Some of them answer a first cancellation by waiting for something else.
    while running := [task for task in tasks if not task.done()]:
        for task in running:
            task.cancel()
        await asyncio.wait(running, timeout=_CANCEL_SECONDS)
    await asyncio.gather(*tasks, return_exceptions=True)
    with suppress(KafkaError, OSError):
        await connections.close()
    if (update := connections._md_update_fut) and not update.done():
        update.set_result(False)


def _tasks_of(part: object) -> list[asyncio.Task[Any]]:
    groups = (value if isinstance(value, set) else [value] for value in vars(part).values())
    return [one for group in groups for one in group if isinstance(one, asyncio.Task)]
