"""Turns delivery that is at least once into effects that happen once.

A consumer's cursor commits in the transaction that holds the effect. Positions have no gaps and
arrive in order within a shard, so whatever is at or before the cursor is a repeat. A cursor never
jumps: after a gap, a shard waits until its events are published again.
"""

import hashlib
from collections.abc import Awaitable, Callable, Sequence
from contextlib import ExitStack
from itertools import count
from typing import Any, Final, Self, TypeVar

import structlog
from google.protobuf.message import Message

from pisti_contracts.platform_pb2 import Envelope
from pisti_platform import tracing
from pisti_platform.bus import metrics, pacing
from pisti_platform.clock import Clock
from pisti_platform.refusals import Unavailable
from pisti_platform.storage import dead_letters, outbox
from pisti_platform.storage.database import Database, Transaction
from pisti_platform.storage.dead_letters import UNREADABLE, Letter
from pisti_platform.tasks import back_off_seconds
from pisti_platform.topics import Topic, topic_of

M = TypeVar("M", bound=Message)
T = TypeVar("T")
log = structlog.get_logger()

ATTEMPTS: Final = 5
REPUBLISH: Final = "run `pisti republish-events`"


async def outlast_outages(clock: Clock, work: Callable[[], Awaitable[T]]) -> T:
    for attempt in count():
        try:
            return await work()
        except Unavailable:
            await clock.sleep(back_off_seconds(attempt))
    raise AssertionError


class Consumer:
    def __init__(self, name: str, database: Database, clock: Clock) -> None:
        self.name = name
        self.database = database
        self._clock = clock
        self._events: dict[str, type[Message]] = {}
        self._effects: dict[str, Callable[[Transaction, Any], object]] = {}
        self._gaps_seconds: dict[str, float] = {}
        # By source and shard, the highest position that was put off because of a gap.
        self._put_off: dict[tuple[str, int], int] = {}
        # An alert sees a counter's first step only if it was exported as 0 before.
        metrics.DEAD.labels(name)
        metrics.MISSING.labels(name)

    @property
    def types(self) -> set[str]:
        return set(self._events)

    @property
    def topics(self) -> list[Topic]:
        return sorted(set(map(topic_of, self._events.values())))

    @property
    def gaps(self) -> set[tuple[str, int]]:
        """The sources and shards in which it waits for a missing event."""
        return set(self._put_off)

    @property
    def problem(self) -> str | None:
        sources = ", ".join(sorted({source for source, _ in self.gaps}))
        return f"events of {sources} are missing in Kafka; {REPUBLISH}" if sources else None

    def on(self, event: type[M], effect: Callable[[Transaction, M], object]) -> None:
        """The effect commits exactly once. It cannot wait for anything but its own database."""
        self._effects[self._register(event)] = effect

    def let_wait(self, seconds: float, *sources: str) -> Self:
        """Under load, the batches of these sources, or of all, are so far apart; see `pacing`."""
        self._gaps_seconds |= dict.fromkeys(sources or [one.source for one in self.topics], seconds)
        return self

    def gap_seconds(self, source: str) -> float:
        return self._gaps_seconds.get(source, pacing.PROMPT)

    async def deliver(self, source: str, envelopes: Sequence[Envelope]) -> None:
        """Returns when each is handled or dead-lettered. An outage is waited out, however long."""
        with metrics.showing_age(metrics.LAG.labels(self.name, source), envelopes):
            try:
                await self._handle(source, envelopes)
            except Exception:
                # One by one, so that a poison event holds up no other for long.
                for envelope in await self._handle_sound_shards(source, envelopes):
                    await self._handle_or_set_aside(envelope)

    async def close_gaps(self, source: str, ends: outbox.Positions) -> None:
        """`ends` are the shards' last positions in Kafka. A cursor that is there lacks nothing."""
        passed = await self.database.read(outbox.read_cursors, self.name, source)
        for shard, end in ends.items():
            if end <= passed.get(shard, 0):
                self._put_off.pop((source, shard), None)

    async def resend_marked(self) -> None:
        """Tries the dead letters that an operator has marked. One goes with its effect's commit."""

        def have_effect(transaction: Transaction, letter: Letter, envelope: Envelope) -> None:
            if dead_letters.remove(transaction, letter):
                self._have_effects(transaction, [envelope])

        for letter in await self.database.read(dead_letters.read_marked, self.name):
            try:
                envelope = Envelope.FromString(letter.record)
                await self.database.write(have_effect, letter, envelope)
            except Unavailable:
                raise
            except Exception as failure:
                await self.database.write(dead_letters.note_failure, letter, repr(failure))
                self._report_dead(letter.id, failure)

    async def set_aside_unreadable(self, record: bytes) -> None:
        letter_id = f"{UNREADABLE}/{hashlib.sha256(record).hexdigest()[:16]}"
        await outlast_outages(
            self._clock,
            lambda: self.database.write(self._store_letter, letter_id, record, "not an envelope"),
        )
        self._report_dead(letter_id, None)

    def _register(self, event: type[Message]) -> str:
        name = str(event.DESCRIPTOR.full_name)
        self._events[name] = event
        return name

    def _decode(self, envelope: Envelope) -> Message:
        return self._events[envelope.type].FromString(envelope.payload)

    async def _handle(self, source: str, envelopes: Sequence[Envelope]) -> None:
        async def attempt() -> tuple[int, outbox.Positions]:
            with ExitStack() as spans:
                for envelope in envelopes:
                    if envelope.trace and envelope.type in self._events:
                        spans.enter_context(tracing.follow(envelope.type, envelope.trace))
                return await self.database.write(self._apply, source, envelopes)

        handled, passed = await outlast_outages(self._clock, attempt)
        metrics.HANDLED.labels(self.name).inc(handled)
        self._note_gaps(source, envelopes, passed)

    def _note_gaps(
        self, source: str, envelopes: Sequence[Envelope], passed: outbox.Positions
    ) -> None:
        if put_off := [one for one in envelopes if one.position > passed.get(one.shard, 0)]:
            self._put_off |= {(source, one.shard): one.position for one in put_off}
            metrics.MISSING.labels(self.name).inc(len(put_off))
            log.error("events are missing", consumer=self.name, reason=self.problem)
        for shard, position in passed.items():
            if self._put_off.get((source, shard), position + 1) <= position:
                del self._put_off[source, shard]

    async def _handle_sound_shards(
        self, source: str, envelopes: Sequence[Envelope]
    ) -> Sequence[Envelope]:
        """Of a batch that failed. Gives the events of the shards that fail by themselves too."""
        shards = dict.fromkeys(envelope.shard for envelope in envelopes)
        if len(shards) == 1:
            return envelopes
        failed = []
        for shard in shards:
            own = [envelope for envelope in envelopes if envelope.shard == shard]
            try:
                await self._handle(source, own)
            except Exception:
                failed += own
        return failed

    async def _handle_or_set_aside(self, envelope: Envelope) -> None:
        for attempt in range(ATTEMPTS):
            try:
                return await self._handle(envelope.source, [envelope])
            except Exception as error:
                failure = error
            if attempt + 1 < ATTEMPTS:
                await self._clock.sleep(back_off_seconds(attempt))
        letter_id = f"{envelope.source}/{envelope.shard}/{envelope.position}"

        def set_aside(transaction: Transaction) -> None:
            if self._claim(transaction, envelope.source, [envelope])[0]:
                record = envelope.SerializeToString()
                self._store_letter(transaction, letter_id, record, repr(failure))

        await outlast_outages(self._clock, lambda: self.database.write(set_aside))
        self._report_dead(letter_id, failure)
        return None

    def _apply(
        self, transaction: Transaction, source: str, envelopes: Sequence[Envelope]
    ) -> tuple[int, outbox.Positions]:
        fresh, passed = self._claim(transaction, source, envelopes)
        self._have_effects(transaction, fresh)
        return sum(envelope.type in self._events for envelope in fresh), passed

    def _have_effects(self, transaction: Transaction, envelopes: Sequence[Envelope]) -> None:
        for envelope in envelopes:
            if effect := self._effects.get(envelope.type):
                transaction.trace = envelope.trace
                effect(transaction, self._decode(envelope))

    def _claim(
        self, transaction: Transaction, source: str, envelopes: Sequence[Envelope]
    ) -> tuple[list[Envelope], outbox.Positions]:
        """Moves the cursors. Gives the envelopes that they passed, and where they are now."""
        # During a rebalance two replicas can hold the same records.
        shards = sorted({envelope.shard for envelope in envelopes})
        transaction.lock(*(f"cursor {self.name} {source} {shard}" for shard in shards))
        passed = outbox.read_cursors(transaction, self.name, source)
        fresh = outbox.next_in_line(envelopes, passed)
        moves = outbox.last_positions(fresh)
        outbox.advance_cursors(transaction, self.name, source, moves)
        return fresh, passed | moves

    def _store_letter(
        self, transaction: Transaction, letter_id: str, record: bytes, error: str
    ) -> None:
        letter = Letter(self.name, letter_id, record, error, self._clock.now_ms())
        dead_letters.put(transaction, letter)

    def _report_dead(self, letter_id: str, failure: Exception | None) -> None:
        metrics.DEAD.labels(self.name).inc()
        log.error("event was dead-lettered", consumer=self.name, id=letter_id, exc_info=failure)
