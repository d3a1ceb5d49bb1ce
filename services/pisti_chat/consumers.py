"""The events that the chat service consumes."""

from collections.abc import Callable, Sequence
from typing import Final, get_args

from google.protobuf.message import Message

from pisti_chat import retention
from pisti_chat.bans import store as bans
from pisti_chat.sanctions import store as offences
from pisti_chat.tables import store as tables
from pisti_chat.tables.rules import TableEvent, table_id_of
from pisti_chat.voice import store as links
from pisti_contracts.account_admin_pb2 import BanBegan, BanEnded
from pisti_contracts.accounts_pb2 import SessionEnded
from pisti_contracts.membership_pb2 import VipChanged
from pisti_contracts.platform_pb2 import Envelope
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_contracts.table_pb2 import SeatVacated, TableClosed
from pisti_platform.bus.batch_consumer import BatchConsumer
from pisti_platform.bus.consumer import Consumer
from pisti_platform.bus.pacing import SOON
from pisti_platform.clock import Clock
from pisti_platform.storage.database import Database, Transaction

# A consumer of its own, since the first release's has passed over these events.
STANDING: Final = "chat.standing"

_STANDING_EVENTS: Final = (SessionEnded, VipChanged, BanBegan, BanEnded, AccountDeleted)
_MARKING: Final = {
    one.DESCRIPTOR.full_name for one in (*_STANDING_EVENTS, SeatVacated, TableClosed)
}


def create(database: Database, clock: Clock, after_batch: Callable[[], object]) -> list[Consumer]:
    """`after_batch` is called after each commit that may have marked voice links."""

    class Telling(BatchConsumer):
        async def deliver(self, source: str, envelopes: Sequence[Envelope]) -> None:
            await super().deliver(source, envelopes)
            if any(envelope.type in _MARKING for envelope in envelopes):
                after_batch()

    of_tables = Telling("chat", database, clock, (*get_args(TableEvent), AccountDeleted), _hear)
    return [
        of_tables.let_wait(SOON, "table"),
        Telling(STANDING, database, clock, _STANDING_EVENTS, _hear_standing),
    ]


def _hear(transaction: Transaction, events: list[Message]) -> None:
    _erase_deleted(transaction, events)
    if table_events := [event for event in events if isinstance(event, TableEvent)]:
        tables.apply(transaction, table_events)
    if endings := [event for event in events if isinstance(event, SeatVacated | TableClosed)]:
        links.mark_at_tables(transaction, set(map(table_id_of, endings)))


def _hear_standing(transaction: Transaction, events: list[Message]) -> None:
    # Again, as the account could still write until this consumer barred it.
    _erase_deleted(transaction, events)
    for event in events:
        match event:
            case SessionEnded():
                links.end_session(transaction, event.account_id, event.session_id)
            case VipChanged():
                links.change_vip(transaction, event.account_id, event.until_ms, event.at_ms)
            case BanBegan() | AccountDeleted():
                bans.change(transaction, event.account_id, bans.bar_of(event))
                links.mark_of_account(transaction, event.account_id)
            case BanEnded():
                bans.change(transaction, event.account_id, None)


def _erase_deleted(transaction: Transaction, events: list[Message]) -> None:
    deleted = sorted(event.account_id for event in events if isinstance(event, AccountDeleted))
    for account_id in deleted:
        offences.lock(transaction, account_id)
    for account_id in deleted:
        retention.erase_account(transaction, account_id)
