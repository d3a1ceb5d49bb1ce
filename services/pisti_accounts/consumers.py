"""The events that the accounts service consumes."""

from pisti_accounts.friends import store as friendships
from pisti_accounts.membership import store as membership_store
from pisti_accounts.membership.rules.experience import earned_at
from pisti_accounts.protection import reservations
from pisti_contracts.chat_pb2 import PlayerBlocked
from pisti_contracts.table_pb2 import TableClosed
from pisti_contracts.wallet_pb2 import StakesHeld, StakesRefused, StakesReturned
from pisti_platform.bus.consumer import Consumer
from pisti_platform.clock import Clock
from pisti_platform.storage.database import Transaction


def subscribe(consumer: Consumer, clock: Clock) -> None:
    def player_blocked(transaction: Transaction, event: PlayerBlocked) -> None:
        friendships.end(transaction, event.account_id, event.blocked_account_id, clock.now_ms())

    consumer.on(PlayerBlocked, player_blocked)
    consumer.on(TableClosed, _table_closed)
    consumer.on(StakesHeld, _stakes_held)
    consumer.on(StakesRefused, _stakes_released)
    consumer.on(StakesReturned, _stakes_released)


def _table_closed(transaction: Transaction, event: TableClosed) -> None:
    membership_store.add_xp(transaction, earned_at(event))


def _stakes_held(transaction: Transaction, event: StakesHeld) -> None:
    reservations.confirm(transaction, event.table_id)


def _stakes_released(transaction: Transaction, event: StakesRefused | StakesReturned) -> None:
    reservations.release(transaction, event.table_id)
