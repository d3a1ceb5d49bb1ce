"""The events that the accounts service consumes. Each batch takes its locks in one order."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from google.protobuf.message import Message

from pisti_accounts.friends import store as friendships
from pisti_accounts.membership import store as membership_store
from pisti_accounts.membership.rules.experience import earned_at
from pisti_accounts.moment import Moment
from pisti_accounts.protection import reservations, stake_saga
from pisti_contracts.chat_pb2 import PlayerBlocked
from pisti_contracts.matchmaking_pb2 import StakesRequested
from pisti_contracts.table_pb2 import TableClosed
from pisti_contracts.wallet_pb2 import StakesHeld, StakesRefused, StakesReturned
from pisti_platform.bus.batch_consumer import BatchConsumer
from pisti_platform.bus.consumer import Consumer
from pisti_platform.clock import Clock
from pisti_platform.storage.database import Database, Transaction

M = TypeVar("M", bound=Message)


def main(database: Database, clock: Clock, now: Callable[[], Moment]) -> Consumer:
    def handle(transaction: Transaction, events: list[Message]) -> None:
        moment = now()
        if requests := _only(StakesRequested, events):
            stake_saga.answer(transaction, requests, moment)
        for event in events:
            match event:
                case PlayerBlocked():
                    friendships.end(
                        transaction, event.account_id, event.blocked_account_id, moment.now_ms
                    )
                case TableClosed():
                    membership_store.add_xp(transaction, earned_at(event))
                case StakesHeld():
                    reservations.confirm(transaction, event.table_id)
                case StakesRefused() | StakesReturned():
                    reservations.release(transaction, event.table_id)

    handled = (
        StakesRequested,
        StakesHeld,
        StakesRefused,
        StakesReturned,
        TableClosed,
        PlayerBlocked,
    )
    return BatchConsumer("accounts", database, clock, handled, handle)


def _only(kind: type[M], events: Sequence[Message]) -> list[M]:
    return [event for event in events if isinstance(event, kind)]
