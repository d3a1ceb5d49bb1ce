"""Moves one topic from an outbox to Kafka. Each shard goes at its own pace.

Every replica of a service has a relay. They share their cursors, and may send an event twice.
"""

import asyncio
from collections.abc import Collection, Coroutine, Mapping
from contextlib import suppress
from operator import attrgetter
from typing import Any, Final, Protocol

import structlog
from aiokafka.errors import KafkaError
from google.protobuf.message import DecodeError

from pisti_contracts.platform_pb2 import Envelope
from pisti_platform.archive.pieces import ArchiveFailed
from pisti_platform.bus import metrics
from pisti_platform.bus.consumer import REPUBLISH
from pisti_platform.bus.pacing import PROMPT, Pacer
from pisti_platform.refusals import Unavailable
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Database, Transaction
from pisti_platform.storage.outbox import RELAY, Positions
from pisti_platform.tasks import Tasks
from pisti_platform.topics import Topic, partition_of

log = structlog.get_logger()

# Other replicas' commits are polled.
_POLL_SECONDS: Final = 1
_RETRY_SECONDS: Final = 2
_DRAIN_POLL_SECONDS: Final = 0.05
# Sends that end within this time have their cursors moved in one commit.
_STRAGGLER_SECONDS: Final = 0.2


class Kafka(Protocol):
    async def send(self, topic: str, records: list[bytes], partition: int) -> None: ...

    async def last_records(
        self, topic: str, partitions: Collection[int]
    ) -> Mapping[int, bytes | None]: ...


class Relay:
    def __init__(
        self,
        database: Database,
        topic: Topic,
        name_in_kafka: str,
        tasks: Tasks,
        shards: Collection[int] | None = None,
    ) -> None:
        """`shards` are those of the topic that lie in this database, if not all do."""
        self._database = database
        self._source = database.service
        self._by_partition = topic.shards
        self._shards = topic.shards if shards is None else shards
        self._topic = name_in_kafka
        self._tasks = tasks
        self._kafka: Kafka | None = None
        self._woken = asyncio.Event()
        self._pacer = Pacer(PROMPT)
        self._cursors: Positions = {}
        self._oldest_ms: int | None = None
        # Shards whose end in Kafka has been found to agree with the outbox, and to disagree.
        self._checked: set[int] = set()
        self._forked: set[int] = set()
        self._busy: set[int] = set()
        # By shard, the positions that Kafka has taken and the cursor has not passed.
        self._sent: dict[int, range] = {}
        # What this replica has emitted since the last round.
        self._held: list[Envelope] = []
        database.on_emit(self._hear)

    @property
    def age_seconds(self) -> float:
        """Of the oldest event that has not been sent."""
        return metrics.age_seconds(self._oldest_ms)

    @property
    def problem(self) -> str | None:
        if not self._forked:
            return None
        return f"{self._topic} holds events that the database does not; {REPUBLISH}"

    async def drain(self) -> None:
        """Returns when Kafka has all that is in the outbox, or cannot be sent it."""
        with suppress(Unavailable):
            while self._kafka and not self._forked:
                if not (await self._survey())[1]:
                    return
                await asyncio.sleep(_DRAIN_POLL_SECONDS)

    def use(self, kafka: Kafka | None) -> None:
        """After a break it may be another Kafka, or one that has lost records."""
        self._kafka, self._checked = kafka, set()
        self._woken.set()

    async def run(self) -> None:
        while True:
            self._woken.clear()
            try:
                await self._note_sent()
                await self._round()
                # Or other replicas would send them again meanwhile.
                await self._note_sent()
                # Under load. Each send wakes every consumer, however few events it has.
                await asyncio.sleep(self._pacer.wait_seconds(asyncio.get_running_loop().time()))
            except Unavailable:
                self._held.clear()
                await asyncio.sleep(_POLL_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS):
                    await self._woken.wait()

    def _hear(self, events: list[Envelope]) -> None:
        if own := [one for one in events if one.shard in self._shards]:
            self._held += own
            self._woken.set()

    async def _survey(self) -> tuple[Positions, dict[int, int]]:
        cursors, waiting = await self._database.read(outbox.survey)
        return cursors, {at: since for at, since in waiting.items() if at in self._shards}

    async def _note_sent(self) -> None:
        if sent := dict(self._sent):
            await self._database.write(_note, self._source, sent)
            for shard in sent:
                del self._sent[shard]

    async def _round(self) -> None:
        # One whose send or check ends during the survey may have moved on from what that shows.
        ready = self._checked - self._busy - self._sent.keys()
        cursors, waiting = await self._survey()
        held, self._held = self._held, []
        self._oldest_ms = min(waiting.values(), default=None)
        self._checked -= {at for at, was in self._cursors.items() if cursors.get(at, 0) < was}
        self._cursors, kafka = cursors, self._kafka
        if kafka and (unchecked := set(self._shards) - self._checked - self._busy):
            self._begin(unchecked, self._check(kafka, unchecked, cursors))
        if not (kafka and (free := waiting.keys() & ready & self._checked)):
            return
        batches = {at: _next_among(held, at, cursors) for at in free}
        archived: Positions = {}
        if lacking := [at for at, batch in batches.items() if not batch]:
            # Read in a write, which waits for the standby: no failover can take these events back.
            taken, archived = await self._database.write(_take, self._source, lacking)
            for envelope in taken:
                batches[envelope.shard].append(envelope)
        for shard, passed in archived.items():
            self._begin({shard}, self._send_archived(shard, passed))
        if sends := [
            self._begin({at}, self._send(kafka, at, batch))
            for at, batch in batches.items()
            if batch
        ]:
            # With a backlog it does not rest.
            if all(len(batch) < outbox.BATCH_PER_SHARD for batch in batches.values()):
                self._pacer.note_batch(asyncio.get_running_loop().time())
            await asyncio.wait(sends, timeout=_STRAGGLER_SECONDS)

    def _begin(self, shards: set[int], work: Coroutine[Any, Any, None]) -> asyncio.Task[object]:
        def finish(task: asyncio.Task[object]) -> None:
            self._busy -= shards
            if not task.cancelled() and not task.exception():
                self._woken.set()

        self._busy |= shards
        task = self._tasks.spawn(work)
        task.add_done_callback(finish)
        return task

    async def _send(self, kafka: Kafka, shard: int, envelopes: list[Envelope]) -> None:
        records = [one.SerializeToString() for one in envelopes]
        try:
            await kafka.send(self._topic, records, partition_of(shard))
        except KafkaError as error:
            if kafka is self._kafka:
                log.warning("relay is waiting for Kafka", topic=self._topic, reason=repr(error))
            await asyncio.sleep(_RETRY_SECONDS)
            return
        self._sent[shard] = range(envelopes[0].position, envelopes[-1].position + 1)
        metrics.RELAYED.labels(self._source).inc(len(envelopes))

    async def _send_archived(self, shard: int, passed: int) -> None:
        """Apart from the others, which so go on while the archive is slow or lacks a piece."""
        try:
            read = self._database.read(outbox.read_archived, self._source, shard, passed)
            if (batch := await read) and self._kafka and shard in self._checked:
                await self._send(self._kafka, shard, batch)
        except Unavailable:
            await asyncio.sleep(_RETRY_SECONDS)

    async def _check(self, kafka: Kafka, shards: set[int], cursors: Positions) -> None:
        checked = self._checked
        last = await kafka.last_records(self._topic, [partition_of(shard) for shard in shards])
        records = {self._by_partition[partition]: record for partition, record in last.items()}
        try:
            forked = await self._compare(records, cursors)
        except Unavailable:
            records, forked = {}, set()
        checked |= records.keys() - forked
        self._forked = self._forked - records.keys() | forked
        if forked:
            log.error("relay has stopped", reason=self.problem)
        if not records.keys() - forked:
            await asyncio.sleep(_RETRY_SECONDS)

    async def _compare(self, records: dict[int, bytes | None], cursors: Positions) -> set[int]:
        """Takes out of `records` the shards that cannot be compared without the archive."""
        try:
            return await self._database.write(_compare, self._source, records, cursors)
        except ArchiveFailed:
            trimmed = await self._database.read(outbox.trimmed)
            for shard, record in list(records.items()):
                if record and _parsed(record).position <= trimmed.get(shard, 0):
                    del records[shard]
            return await self._database.write(_compare, self._source, records, cursors)


def _parsed(record: bytes) -> Envelope:
    with suppress(DecodeError):
        return Envelope.FromString(record)
    return Envelope()


def relays_of(database: Database, topic: Topic, name_in_kafka: str, tasks: Tasks) -> list[Relay]:
    """One for each part that holds some of the topic."""
    relays = [
        Relay(part, topic, name_in_kafka, tasks, shards)
        for part in database.parts
        if (shards := [shard for shard in topic.shards if database.part_of(shard) is part])
    ]
    age = metrics.OUTBOX_AGE.labels(topic.name)
    age.set_function(lambda: max(relay.age_seconds for relay in relays))
    return relays


def _next_among(held: list[Envelope], shard: int, cursors: Positions) -> list[Envelope]:
    """Their commits have waited for the standby. It ends where another replica's events come in."""
    own = sorted((one for one in held if one.shard == shard), key=attrgetter("position"))
    return outbox.next_in_line(own, cursors)[: outbox.BATCH_PER_SHARD]


def _note(transaction: Transaction, source: str, sent: Mapping[int, range]) -> None:
    outbox.lock_relay(transaction, source)
    cursors = outbox.read_cursors(transaction, RELAY, source)
    # A cursor that was set back meanwhile stays back.
    moves = {at: done[-1] for at, done in sent.items() if cursors.get(at, 0) + 1 in done}
    outbox.advance_cursors(transaction, RELAY, source, moves)


def _take(
    transaction: Transaction, source: str, shards: Collection[int]
) -> tuple[list[Envelope], Positions]:
    """The next events, and the cursors of the shards whose next events are in the archive."""
    cursors, trimmed = outbox.read_cursors(transaction, RELAY, source), outbox.trimmed(transaction)
    archived = {at: cursors.get(at, 0) for at in shards if cursors.get(at, 0) < trimmed.get(at, 0)}
    return outbox.read_after(transaction, source, cursors, set(shards) - set(archived)), archived


def _compare(
    transaction: Transaction, source: str, records: Mapping[int, bytes | None], cursors: Positions
) -> set[int]:
    """Sets cursors back to what Kafka has. Gives the shards in which it has what we do not."""
    forked = set()
    for shard, record in records.items():
        last = Envelope()
        if record is not None:
            last = _parsed(record)
            if (last.source, last.shard) != (source, shard):
                continue
            is_real = last.type != outbox.LOST
            if is_real and outbox.read_one(transaction, source, shard, last.position) != last:
                forked.add(shard)
                continue
        if last.position < cursors.get(shard, 0):
            outbox.set_relay_back(transaction, source, {shard: last.position})
    return forked
