"""A consumer whose effect is given a whole batch, to take its locks in order and write in bulk."""

from collections.abc import Callable, Iterable, Sequence

from google.protobuf.message import Message

from pisti_contracts.platform_pb2 import Envelope
from pisti_platform.bus.consumer import Consumer, M
from pisti_platform.clock import Clock
from pisti_platform.storage.database import Database, Transaction


def only(kind: type[M], events: Sequence[Message]) -> list[M]:
    return [event for event in events if isinstance(event, kind)]


class BatchConsumer(Consumer):
    """The effect commits exactly once for each event. A batch is of one source, and in order."""

    def __init__(
        self,
        name: str,
        database: Database,
        clock: Clock,
        events: Iterable[type[Message]],
        effect: Callable[[Transaction, list[Message]], object],
    ) -> None:
        super().__init__(name, database, clock)
        self._batched = {self._register(event) for event in events}
        self._batch_effect = effect

    def _have_effects(self, transaction: Transaction, envelopes: Sequence[Envelope]) -> None:
        if batch := [envelope for envelope in envelopes if envelope.type in self._batched]:
            # What a batch of several emits cannot be told apart by its cause.
            transaction.trace = batch[0].trace if len(batch) == 1 else ""
            self._batch_effect(transaction, [self._decode(envelope) for envelope in batch])
