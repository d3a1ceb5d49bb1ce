"""The relay's own rules, against a Kafka whose partitions the test can hold up or change."""

import asyncio
from collections import defaultdict

import pytest

from pisti_contracts.platform_pb2 import Envelope
from pisti_platform.bus import pacing
from pisti_platform.bus.relay import Relay
from pisti_platform.ids import shard_of
from pisti_platform.storage import outbox
from pisti_platform.tasks import Tasks
from pisti_platform.topics import topics_of
from tests.libs.platform.notes import announce
from tests.support.players import until


class Partitions:
    def __init__(self):
        self.records = defaultdict(list)
        self.gates = {}
        self.waiting = asyncio.Event()

    async def send(self, topic, records, partition):
        if gate := self.gates.get(partition):
            self.waiting.set()
            await gate.wait()
        self.records[partition] += records

    async def last_records(self, topic, shards):
        return {shard: (self.records[shard] or [None])[-1] for shard in shards}

    async def until_it_has(self, key, positions):
        async def probe():
            held = self.records[shard_of(key)]
            return [Envelope.FromString(one).position for one in held] == positions

        await until(probe)


@pytest.fixture
async def database(either_url, open_database):
    return await open_database("accounts", either_url)


@pytest.fixture
def kafka():
    return Partitions()


@pytest.fixture
async def relay(database, kafka, logged):
    tasks = Tasks()
    relay = Relay(database, *topics_of("accounts"), "pisti.accounts", tasks)
    tasks.keep_running("relay", relay.run)
    relay.use(kafka)
    yield relay
    await tasks.cancel()


async def until_noted(database):
    async def probe():
        return not (await database.read(outbox.survey))[1]

    await until(probe)


async def test_a_stuck_shard_holds_up_no_other(database, kafka, relay):
    kafka.gates[shard_of("a")] = gate = asyncio.Event()
    await database.write(announce, "a", "stuck")
    await kafka.waiting.wait()

    await database.write(announce, "b", *map(str, range(250)))

    await kafka.until_it_has("b", list(range(1, 251)))
    gate.set()
    await kafka.until_it_has("a", [1])


async def test_its_own_events_are_not_read_back(database, kafka, relay, monkeypatch):
    await database.write(announce, "a", "one")
    await until_noted(database)
    monkeypatch.setattr("pisti_platform.bus.relay._POLL_SECONDS", 3600)
    await database.write(announce, "a", "two")
    await until_noted(database)
    monkeypatch.setattr(outbox, "read_after", lambda *_: [])

    await database.write(announce, "a", "three")

    await kafka.until_it_has("a", [1, 2, 3])
    stored = await database.read(outbox.read_one, "accounts", shard_of("a"), 3)
    assert kafka.records[shard_of("a")][-1] == stored.SerializeToString()


async def test_its_own_event_does_not_pass_another_replicas(
    database, kafka, relay, either_url, open_database
):
    other = await open_database("accounts", either_url)
    kafka.gates[shard_of("a")] = gate = asyncio.Event()
    await database.write(announce, "a", "one")
    await kafka.waiting.wait()
    await other.write(announce, "a", "two")
    gate.set()

    await database.write(announce, "a", "three")

    await kafka.until_it_has("a", [1, 2, 3])


async def test_a_relay_that_rests_has_noted_what_it_sent(database, kafka, monkeypatch, logged):
    monkeypatch.setattr(pacing, "BURST", 1)
    monkeypatch.setattr("pisti_platform.bus.relay.PROMPT", 3600)
    tasks = Tasks()
    relay = Relay(database, *topics_of("accounts"), "pisti.accounts", tasks)
    await database.write(announce, "a", *map(str, range(250)))

    tasks.keep_running("relay", relay.run)
    relay.use(kafka)

    await kafka.until_it_has("a", list(range(1, 251)))
    await until_noted(database)
    await tasks.cancel()


@pytest.mark.parametrize("kept", [0, 1])
async def test_what_kafka_lost_in_an_outage_is_sent_again(database, kafka, relay, kept):
    await database.write(announce, "a", "one", "two", "three")
    await until_noted(database)

    del kafka.records[shard_of("a")][kept:]
    relay.use(kafka)

    await kafka.until_it_has("a", [1, 2, 3])


async def test_a_cursor_that_is_set_back_during_a_send_stays_back(database, kafka, relay):
    await database.write(announce, "a", "one")
    await until_noted(database)
    kafka.gates[shard_of("a")] = gate = asyncio.Event()
    await database.write(announce, "a", "two")
    await kafka.waiting.wait()

    await database.write(outbox.set_relay_back, "accounts", {shard_of("a"): 0})
    gate.set()

    await kafka.until_it_has("a", [1, 2, 1, 2])


@pytest.mark.parametrize("position", [1, 5])
async def test_it_adds_nothing_to_a_history_that_the_database_has_lost(
    database, kafka, relay, logged, position
):
    async def problem():
        return relay.problem

    relay.use(None)
    undone = Envelope(source="accounts", shard=shard_of("a"), position=position, payload=b"undone")
    kafka.records[shard_of("a")].append(undone.SerializeToString())
    await database.write(announce, "a", "new")
    await database.write(announce, "b", "elsewhere")
    relay.use(kafka)

    assert "pisti republish-events" in await until(problem)
    await kafka.until_it_has("b", [1])
    assert kafka.records.pop(shard_of("a")) == [undone.SerializeToString()]
    await kafka.until_it_has("a", [1])
    assert relay.problem is None
    logged.clear()
