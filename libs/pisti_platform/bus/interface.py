"""The bus, as services see it. They cannot tell which form they have."""

from collections.abc import Callable
from typing import Protocol

from google.protobuf.message import Message

from pisti_platform.bus.consumer import Consumer
from pisti_platform.bus.handlers import M
from pisti_platform.bus.mailboxes import EVERYONE
from pisti_platform.storage.database import Database


class Bus(Protocol):
    """Everything is subscribed before `start`."""

    consumers: list[Consumer]
    # Where others send a signal that is for this process. In one process it is `EVERYONE`.
    mailbox: int

    @property
    def is_away(self) -> bool:
        """Whether it is known to be out of reach, so that nothing is observed or heard."""

    def publish_from(self, database: Database) -> None:
        """Publishes what is emitted into this database's outbox."""

    def consume(self, consumer: Consumer) -> None:
        """Gives every event of the consumer's sources to one replica, at least once."""

    def observe(self, event: type[M], handler: Callable[[M], object]) -> None:
        """Gives events from now on to every replica, with no promise. For keeping copies fresh."""

    def on_return(self, handler: Callable[[], object]) -> None:
        """Calls it when the bus is back. Observed events and signals may have been missed."""

    def signal(self, topic: str, message: Message, mailbox: int = EVERYONE) -> None:
        """Sends a message that is stored by no service, is never logged, and may be lost."""

    def listen(
        self, topic: str, message: type[M], handler: Callable[[M], None], *, group: str | None
    ) -> None:
        """Gives signals to one replica of the group or, without a group, to every replica."""

    def listen_at_mailbox(self, topic: str, message: type[M], handler: Callable[[M], None]) -> None:
        """Gives the signals that were sent to this process's mailbox, and those for everyone."""

    async def start(self) -> None: ...

    async def stop(self) -> None: ...
