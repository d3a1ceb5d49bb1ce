"""One contract, for the bus in one process and on real Kafka and PostgreSQL."""

import asyncio
import secrets
import time

import pytest
from aiokafka import AIOKafkaProducer
from sqlalchemy import select

from pisti_contracts.accounts_pb2 import AccountRegistered, SessionEnded
from pisti_contracts.bots_pb2 import BotTurn
from pisti_contracts.platform_pb2 import Envelope
from pisti_contracts.table_pb2 import MatchSealed, SeatVacated
from pisti_platform.bus import kafka_topics
from pisti_platform.bus.consumer import Consumer
from pisti_platform.bus.embedded import EmbeddedBus
from pisti_platform.bus.kafka import KafkaBus
from pisti_platform.bus.kafka_access import KafkaAccess, KafkaSettings
from pisti_platform.clock import SystemClock
from pisti_platform.ids import SHARDS, shard_of
from pisti_platform.storage.outbox import RELAY, read_cursors, set_relay_back, survey
from pisti_platform.storage.schema import cursors, dead_letters
from tests.libs.platform.notes import announce, read_notes, take_note
from tests.support.players import until

ON_KAFKA = pytest.param("kafka", marks=pytest.mark.cluster)
only_on_kafka = pytest.mark.parametrize("form", [ON_KAFKA], indirect=True)


class Pair:
    """A producer and a consumer, each with its own database."""

    def __init__(self, producer, reader, kafka_servers):
        self.producer = producer
        self.reader = reader
        self.prefix = f"test{secrets.token_hex(4)}"
        self._kafka_servers = kafka_servers
        self.bus = None

    async def start(self, subscribe=lambda bus: None):
        clock, servers = SystemClock(), self._kafka_servers
        self.bus = EmbeddedBus(clock)
        if servers:
            settings = KafkaSettings(kafka_servers=servers, kafka_prefix=self.prefix)
            self.bus = KafkaBus(KafkaAccess(settings))
        consumer = Consumer("reader", self.reader, clock)
        consumer.on(SessionEnded, take_note)
        self.bus.publish_from(self.producer)
        self.bus.consume(consumer)
        subscribe(self.bus)
        await self.bus.start()

    async def notes_up_to(self, last):
        async def probe():
            return notes if last in (notes := await self.reader.read(read_notes)) else None

        return await until(probe)


@pytest.fixture(params=["embedded", ON_KAFKA])
def form(request):
    if request.param == "embedded":
        return None, None
    return request.getfixturevalue("kafka_servers"), request.getfixturevalue("postgres_url")


@pytest.fixture
async def pair(form, open_database, logged):
    servers, url = form
    pair = Pair(await open_database("accounts", url), await open_database("table", url), servers)
    yield pair
    await pair.bus.stop()


async def test_every_event_arrives_once_and_those_of_one_key_in_order(pair):
    texts = {key: [f"{key}{number}" for number in range(250)] for key in "abc"}
    await pair.producer.write(announce, "a", *texts["a"])
    await pair.start()

    for key in "bc":
        await pair.producer.write(announce, key, *texts[key])

    for key in "abc":
        notes = await pair.notes_up_to(texts[key][-1])
        assert [note for note in notes if note[0] == key] == texts[key]


async def test_after_a_restart_a_consumer_goes_on_from_where_it_was(pair):
    await pair.start()
    await pair.producer.write(announce, "key", "before")
    await pair.notes_up_to("before")
    await pair.bus.stop()
    await pair.producer.write(announce, "key", "meanwhile")
    # As if the relay had died between sending and taking note.
    await pair.producer.write(
        lambda t: t.execute(cursors.delete().where(cursors.c.reader == RELAY))
    )

    await pair.start()

    assert await pair.notes_up_to("meanwhile") == ["before", "meanwhile"]


async def test_an_event_with_a_topic_of_its_own_goes_only_to_those_who_ask_for_it(pair):
    def note_seal(transaction, sealed):
        take_note(transaction, SessionEnded(session_id=f"sealed {sealed.table_id}"))

    def finish(transaction):
        transaction.emit("t", MatchSealed(table_id="t"))
        transaction.emit("t", SeatVacated(table_id="t"))

    table, reader = pair.reader, pair.producer
    seats, seals = (Consumer(name, reader, SystemClock()) for name in ("seats", "seals"))
    seats.on(SeatVacated, lambda transaction, _: take_note(transaction, SessionEnded()))
    seals.on(MatchSealed, note_seal)

    def subscribe(bus):
        bus.publish_from(table)
        bus.consume(seats)
        bus.consume(seals)

    async def both_noted():
        return sorted(await reader.read(read_notes)) == ["", "sealed t"]

    await pair.start(subscribe)
    await table.write(finish)

    await until(both_noted)
    assert await reader.read(read_cursors, "seats", "table") == {shard_of("t"): 1}
    assert await reader.read(read_cursors, "seals", "table") == {SHARDS + shard_of("t"): 1}


@only_on_kafka
async def test_a_service_that_is_stopped_first_sends_what_is_in_its_outbox(pair):
    await pair.start()
    await pair.producer.write(announce, "key", *map(str, range(250)))

    await pair.bus.stop()

    assert (await pair.producer.read(survey))[1] == {}


@pytest.mark.parametrize("form", ["embedded"], indirect=True)
async def test_in_one_process_unwanted_events_cost_no_commit_until_they_pile_up(pair):
    def register(transaction, count):
        for _ in range(count):
            transaction.emit("key", AccountRegistered())

    async def passed():
        return (await pair.reader.read(read_cursors, "reader", "accounts")).get(shard_of("key"))

    async def has_passed_all():
        return await passed() == 101

    await pair.start()
    await pair.producer.write(announce, "key", "wanted")
    await until(lambda: asyncio.sleep(0, pair.bus.is_idle))

    await pair.producer.write(register, 99)
    assert (pair.bus.is_idle, await passed()) == (True, 1)
    await pair.producer.write(register, 1)
    await until(has_passed_all)


async def test_signals_and_observed_events_reach_their_handlers(pair):
    signals, observed = [], []

    def subscribe(bus):
        bus.listen("turns", BotTurn, signals.append, group="bots")
        bus.observe(SessionEnded, observed.append)

    await pair.start(subscribe)

    async def send_until_heard():  # Neither is promised to a listener that is still joining.
        pair.bus.signal("turns", BotTurn(turn_seq=7))
        await pair.producer.write(announce, "key", "seen")
        return signals and observed

    await until(send_until_heard)
    assert (signals[0].turn_seq, observed[0].session_id) == (7, "seen")


async def test_a_signal_that_breaks_its_handler_is_neither_logged_nor_kept(pair, logged):
    def choke(turn):
        raise ValueError(turn.view_json)

    await pair.start(lambda bus: bus.listen("turns", BotTurn, choke, group="bots"))

    async def send_until_failed():
        pair.bus.signal("turns", BotTurn(view_json=b"hidden cards"))
        return any(entry["event"] == "handler failed" for entry in logged)

    await until(send_until_failed)
    await pair.bus.stop()
    assert "hidden cards" not in str(logged)
    assert await pair.reader.read(lambda t: t.execute(select(dead_letters)).all()) == []
    logged.clear()


@only_on_kafka
async def test_a_strangers_record_is_dead_lettered_and_costs_no_event(pair, kafka_servers, logged):
    await pair.start()

    async with AIOKafkaProducer(bootstrap_servers=kafka_servers) as stranger:
        await stranger.send_and_wait(
            f"{pair.prefix}.accounts",
            b"\xff no envelope",
            partition=shard_of("key"),
            headers=[("null", None), ("binary", b"\xff")],
        )
    await pair.producer.write(announce, "key", "after")

    assert await pair.notes_up_to("after") == ["after"]
    [letter] = await pair.reader.read(lambda t: t.execute(select(dead_letters)).all())
    assert letter.record == b"\xff no envelope"
    logged.clear()


@only_on_kafka
async def test_after_an_outage_consumers_get_every_event_and_observers_are_told(pair, kafka_broker):
    observed, returned = [], asyncio.Event()

    def subscribe(bus):
        bus.observe(SessionEnded, lambda event: observed.append(event.session_id))
        bus.on_return(returned.set)

    await pair.start(subscribe)
    await pair.producer.write(announce, "key", "before")
    await pair.notes_up_to("before")
    await until(lambda: asyncio.sleep(0, observed == ["before"] and not pair.bus.is_away))

    await asyncio.to_thread(kafka_broker.kill)
    try:
        await pair.producer.write(announce, "key", "during", "still")
        await until(lambda: asyncio.sleep(0, pair.bus.is_away))
        returned.clear()
    finally:
        await asyncio.to_thread(kafka_broker.start)
    await until(lambda: asyncio.sleep(0, returned.is_set()))
    await pair.producer.write(announce, "key", "after")

    assert await pair.notes_up_to("after") == ["before", "during", "still", "after"]
    await until(lambda: asyncio.sleep(0, "after" in observed))


@pytest.mark.slow
@only_on_kafka
async def test_a_long_outage_costs_few_attempts_and_no_event(pair, kafka_broker, logged, caplog):
    """Long enough for batches to expire, which used to leave the producer refused for good."""
    await pair.start()
    await pair.producer.write(announce, "key", "before")
    await pair.notes_up_to("before")
    tasks, texts = len(asyncio.all_tasks()), [f"during {second}" for second in range(48)]

    began = time.monotonic()
    stopping = asyncio.create_task(asyncio.to_thread(kafka_broker.stop))
    try:
        for text in texts:
            await pair.producer.write(announce, "key", text)
            await asyncio.sleep(1)
        assert "Kafka is out of reach" in await pair.bus.problem()
    finally:
        await stopping
        await asyncio.to_thread(kafka_broker.start)

    assert await pair.notes_up_to(texts[-1]) == ["before", *texts]
    assert await pair.bus.problem() is None
    # Each is a failed attempt. A process writes one of them a minute; see test_logs.py.
    # On a busy machine the broker is away for longer.
    assert len(caplog.records) < 10 * (time.monotonic() - began)
    assert len(logged) < 10
    await pair.bus.stop()
    assert len(asyncio.all_tasks()) < tasks


@only_on_kafka
async def test_a_consumer_whose_loop_has_died_is_replaced(pair):
    await pair.start()
    [consumer] = pair.bus._session._consumers()

    consumer._fetcher._fetch_task.cancel()
    await until(pair.bus.problem)
    await pair.producer.write(announce, "key", "after")

    assert await pair.notes_up_to("after") == ["after"]


@only_on_kafka
async def test_a_gap_is_reported_for_as_long_as_kafka_holds_an_event_beyond_it(
    pair, kafka_servers, logged
):
    """After a restore, such an event may have been undone, and so never comes again."""
    await pair.start()
    topic, [consumer] = f"{pair.prefix}.accounts", pair.bus.consumers
    await pair.producer.write(announce, "key", "first")
    await pair.notes_up_to("first")
    shard = shard_of("key")
    other = (shard + 1) % SHARDS

    async def gaps_are(*shards):
        return consumer.gaps == {("accounts", one) for one in shards}

    async with AIOKafkaProducer(bootstrap_servers=kafka_servers) as producer:
        for one in (shard, other):
            undone = Envelope(source="accounts", shard=one, position=5)
            await producer.send_and_wait(topic, undone.SerializeToString(), partition=one)
    await until(lambda: gaps_are(shard, other))
    await pair.bus.review_gaps()
    assert await gaps_are(shard, other)

    await kafka_topics.empty(KafkaAccess(KafkaSettings(kafka_servers=kafka_servers)), [topic])
    await pair.producer.write(set_relay_back, "accounts", {shard: 0})
    await pair.producer.write(announce, "key", "second")

    assert await pair.notes_up_to("second") == ["first", "second"]
    await until(gaps_are)
    assert consumer.problem is None
    logged[:] = [entry for entry in logged if entry["event"] != "events are missing"]
