"""The events that the wallet service consumes."""

from google.protobuf.message import Message

from pisti_contracts.accounts_pb2 import AccountRegistered
from pisti_contracts.league_pb2 import PrizeAwarded
from pisti_contracts.matchmaking_pb2 import StakesRequested
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_contracts.table_pb2 import TableClosed
from pisti_contracts.voids_pb2 import MatchVoided, RefundOrdered
from pisti_platform.bus.batch_consumer import BatchConsumer
from pisti_platform.bus.consumer import Consumer
from pisti_platform.clock import Clock
from pisti_platform.storage.database import Database, Transaction
from pisti_wallet.grants import refunds
from pisti_wallet.grants import rules as grants
from pisti_wallet.ledger import rules as ledger
from pisti_wallet.ledger import store as ledger_store
from pisti_wallet.settings import WalletSettings
from pisti_wallet.stakes import store as holds
from pisti_wallet.stakes.saga import Staking


def consumer(
    database: Database, staking: Staking, settings: WalletSettings, clock: Clock
) -> Consumer:
    def book(transaction: Transaction, events: list[Message]) -> None:
        postings, closings, voided = [], [], []
        for event in events:
            match event:
                case AccountRegistered():
                    postings.append(grants.welcome(event.account_id, settings.welcome_chips))
                case AccountDeleted():
                    postings.append(ledger.closing(event.account_id))
                case PrizeAwarded():
                    postings.append(grants.prize(event))
                case TableClosed():
                    closings.append(event)
                case MatchVoided():
                    voided.append(event)
        # A batch has one source, so only one of these has anything to lock.
        ledger_store.post(transaction, postings, clock.now_ms())
        holds.end(transaction, closings, clock.now_ms())
        holds.void(transaction, voided, clock.now_ms())

    booked = (AccountRegistered, AccountDeleted, PrizeAwarded, TableClosed, MatchVoided)
    wallet = BatchConsumer("wallet", database, clock, booked, book)
    wallet.on_call(StakesRequested, staking.hold)
    return wallet


def orders(database: Database, clock: Clock) -> Consumer:
    """The first release skips these events, so they have a cursor that it does not move."""

    def carry_out(transaction: Transaction, events: list[Message]) -> None:
        ordered = [event for event in events if isinstance(event, RefundOrdered)]
        refunds.pay(transaction, ordered, clock.now_ms())

    return BatchConsumer("wallet.orders", database, clock, (RefundOrdered,), carry_out)
