"""A cluster in the test's own process, so that its services can share a clock that the test moves.

Each service has a runtime of its own, as under `pisti serve`, on real Kafka, PostgreSQL and gRPC.
"""

import asyncio
import os
import secrets
from collections import Counter
from contextlib import ExitStack
from unittest import mock

from sqlalchemy import func, select

from deploy.ports import LOOPBACK, free_port
from deploy.roles import ensure_roles, role_url
from pisti_platform.bus import kafka_polling
from pisti_platform.bus.kafka import KafkaBus
from pisti_platform.storage import outbox, schema
from pisti_table.hosting import lease_store
from pisti_table_link.leases import LEASES
from pisti_wiring.audit import faults_of
from pisti_wiring.caller_keys import CALLERS, ensure_service_keys, key_file
from pisti_wiring.run.cluster import ClusterRuntime
from pisti_wiring.services import SERVICES
from tests.support.clock import ManualClock
from tests.support.leftovers import forget_stopped_servers
from tests.support.players import PATIENCE_SECONDS, Site, until
from tests.support.system import WatchedDatabase, settle

_POLL_SECONDS = 0.05


class _Observer:
    """Counts the events that it is shown. Unlike a consumer, it has no cursor to tell."""

    def __init__(self, event, handler):
        self.type = event.DESCRIPTOR.full_name
        self.shown = 0
        self._handler = handler

    def __call__(self, event):
        self.shown += 1
        self._handler(event)


class _Runtime(ClusterRuntime):
    def __init__(self, cluster, settings):
        super().__init__(settings)
        self.clock = cluster.clock
        self._cluster = cluster
        self.bus.observe = self._observe

    def _observe(self, event, handler):
        self._cluster.observers.append(observer := _Observer(event, handler))
        KafkaBus.observe(self.bus, event, observer)

    def _open_database(self, service):
        self._cluster.databases[service] = WatchedDatabase(super()._open_database(service))
        return self._cluster.databases[service]


class Cluster(Site):
    """It has what a `Stage` needs of a `System`, and takes its settings in the same way."""

    def __init__(self, keys, kafka_servers, postgres_url, **settings):
        super().__init__()
        self.clock = ManualClock()
        self.databases = {}
        self.observers = []
        self._keys = keys
        self._postgres_url = postgres_url
        self._runtimes = {}
        self._held = ExitStack()
        self._settings = {
            "kafka_servers": kafka_servers,
            "kafka_prefix": f"pisti{secrets.token_hex(4)}",
            "callers_file": keys / CALLERS,
            "signing_key": secrets.token_urlsafe(),
            "port": 0,
            "ops_port": 0,
        } | settings

    async def start(self):
        ensure_service_keys(self._keys)
        ensure_roles(self._postgres_url)
        ports = {service: free_port() for service in SERVICES}
        for service, port in ports.items():
            own = {
                "grpc_port": port,
                "database_url": role_url(self._postgres_url, service),
                "caller_key_file": key_file(self._keys, service),
            }
            self._runtimes[service] = _Runtime(self, self._settings | own)
        addresses = {f"PISTI_{one.upper()}_ADDRESS": f"{LOOPBACK}:{ports[one]}" for one in ports}
        # Until the stop, as the gateway reads an address only when it first needs it.
        self._held.enter_context(mock.patch.dict(os.environ, addresses))
        # Each step waits until every event is passed, so none should be left to gather.
        self._held.enter_context(
            mock.patch.multiple(kafka_polling, GATHER_SECONDS=0, GAP_SECONDS=0)
        )
        # In turn, as Alembic keeps the migration that it is running in a global.
        for service, runtime in self._runtimes.items():
            await runtime.start([service])
        self.url = self._runtimes["gateway"].url
        await until(self._owns_every_shard)
        await self.settle()

    async def stop(self):
        with self._held:
            await asyncio.gather(*(runtime.stop() for runtime in self._runtimes.values()))
        await self.clock.tasks.cancel()
        forget_stopped_servers()

    async def settle(self):
        """Returns when every event has been heard, and hearing it has led to no other."""
        behind = []
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                heads = await self._heads()
                while True:
                    while behind := await self._first_behind(heads):  # noqa: ASYNC110
                        await asyncio.sleep(_POLL_SECONDS)
                    await settle(self.databases.values())
                    before, heads = heads, await self._heads()
                    if heads == before:
                        return
        except TimeoutError:
            raise TimeoutError(f"the cluster has not settled: {behind}") from None

    async def faults(self):
        """What `pisti audit` would report."""
        databases = self.databases
        return [fault for service in databases async for fault in faults_of(service, databases)]

    async def _owns_every_shard(self):
        return len(await self.databases["table"].read(lease_store.owners)) == LEASES

    async def _heads(self):
        return {name: await one.read(outbox.heads) for name, one in self.databases.items()}

    async def _first_behind(self, heads):
        """Names a reader that has not reached these heads."""
        for runtime in self._runtimes.values():
            for consumer in runtime.bus.consumers:
                if source := await consumer.database.read(_unread_source, consumer, heads):
                    return f"{consumer.name} has not read all of {source}"
        published = Counter()
        for name in {observer.type.split(".")[1] for observer in self.observers}:
            published.update(await self.databases[name].read(_count_by_type))
        for observer in self.observers:
            if observer.shown < published[observer.type]:
                return f"an observer has not seen every {observer.type}"
        return None


def _unread_source(transaction, consumer, heads):
    for topic in consumer.topics:
        passed = outbox.read_cursors(transaction, consumer.name, topic.source)
        if any(passed.get(at, 0) < heads[topic.source].get(at, 0) for at in topic.shards):
            return topic.source
    return None


def _count_by_type(transaction):
    kind = schema.outbox.c.type
    return dict(transaction.execute(select(kind, func.count()).group_by(kind)).all())
