"""Kafka and the relays, for the simulation: order within a shard, and no other kindness."""

import asyncio
from collections import Counter, defaultdict
from functools import partial

from pisti_platform.bus.handlers import Observers, hear
from pisti_platform.bus.mailboxes import EVERYONE, MAILBOXES
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Transaction
from pisti_platform.tasks import Tasks

_REPEAT_CHANCE = 0.2
_LONG_DELAY_CHANCE = 0.05
_LONG_DELAY_SECONDS = 8
_SIGNAL_LOSS_CHANCE = 0.01


class Broker:
    def __init__(self, database_server, random):
        self.random = random
        self.is_down = False
        # By source, then by shard.
        self.logs = defaultdict(partial(defaultdict, list))
        self.offsets = Counter()
        self.buses = []
        self._stores = database_server.stores
        database_server.on_emit = self.relay

    def relay(self, store):
        if self.is_down:
            return
        source = store.partition("-")[0]
        logs = self.logs[source]
        after = {shard: len(log) for shard, log in logs.items()}
        envelopes = self._stores[store].run(
            lambda connection: outbox.read_after(Transaction(connection), source, after)
        )
        for envelope in envelopes:
            logs[envelope.shard].append(envelope)
        for bus in self.buses:
            bus.host.call_later(bus.host.network.latency(), bus.hear_of, source, envelopes)

    def come_back(self):
        self.is_down = False
        for store in self._stores:
            self.relay(store)


class BrokerBus:
    """Replicas of a group share its offsets and take no lock, as in a rebalance without end."""

    def __init__(self, broker):
        self.consumers = []
        self.host = asyncio.get_running_loop()
        self.mailbox = broker.random.choice(MAILBOXES)
        self._broker = broker
        self._observers = Observers()
        self._listeners = defaultdict(list)
        self._wakers = defaultdict(list)
        self._tasks = Tasks()

    @property
    def is_away(self):
        return not self._is_connected()

    def publish_from(self, database):
        pass

    def consume(self, consumer):
        self.consumers.append(consumer)

    def observe(self, event, handler):
        self._observers.add(event, handler)

    def on_return(self, handler):
        self._observers.on_return(handler)

    def signal(self, topic, message, mailbox=EVERYONE):
        if self._is_connected() and self._broker.random.random() > _SIGNAL_LOSS_CHANCE:
            for bus in self._broker.buses:
                for handler in bus._listeners[topic] if mailbox in (EVERYONE, bus.mailbox) else ():
                    bus.host.call_later(bus.host.network.latency(), hear, handler, message)

    def listen(self, topic, message, handler, *, group):
        self._listeners[topic].append(handler)

    def listen_at_mailbox(self, topic, message, handler):
        self.listen(topic, message, handler, group=None)

    async def start(self):
        self._broker.buses.append(self)
        for consumer in self.consumers:
            for topic in consumer.topics:
                self._tasks.spawn(self._consume(consumer, topic.source, topic.shards))

    async def stop(self):
        self._broker.buses.remove(self)
        await self._tasks.cancel()

    def hear_of(self, source, envelopes):
        for waker in self._wakers[source]:
            waker.set()
        for envelope in envelopes:
            self._observers.show(envelope.type, envelope.payload)

    def _is_connected(self):
        return not (self._broker.is_down or self.host.is_cut_off or self.host.is_dead)

    async def _consume(self, consumer, source, shards):
        broker, random, grown = self._broker, self._broker.random, asyncio.Event()
        self._wakers[source].append(grown)
        while True:
            is_slow = random.random() < _LONG_DELAY_CHANCE
            await asyncio.sleep(random.uniform(0, _LONG_DELAY_SECONDS if is_slow else 0.1))
            grown.clear()
            waiting = [
                (place, log)
                for shard, log in broker.logs[source].items()
                if shard in shards
                and broker.offsets[place := (consumer.name, source, shard)] < len(log)
            ]
            if not waiting:
                await grown.wait()
            elif self._is_connected():
                batch, ends = [], {}
                for place, log in random.sample(waiting, random.randint(1, len(waiting))):
                    start = broker.offsets[place]
                    ends[place] = random.randint(start + 1, len(log))
                    if start and random.random() < _REPEAT_CHANCE:
                        start = random.randrange(start)
                    batch += log[start : ends[place]]
                await consumer.deliver(source, batch)
                # A commit can be lost, so that the last event of a shard is repeated too.
                if self._is_connected() and random.random() > _REPEAT_CHANCE:
                    for place, end in ends.items():
                        broker.offsets[place] = end
