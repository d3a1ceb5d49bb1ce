"""The events that the integrity service consumes."""

from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_contracts.table_pb2 import MatchSealed, TableClosed, TableOpened
from pisti_contracts.wallet_pb2 import RefundAnswered
from pisti_integrity.cases import matches, remedies
from pisti_integrity.collusion import store as collusion
from pisti_integrity.disputes import store as disputes
from pisti_integrity.figures import store as figures
from pisti_integrity.figures.rules import tally
from pisti_integrity.seals import store as seals
from pisti_platform.bus.batch_consumer import BatchConsumer
from pisti_platform.bus.consumer import Consumer
from pisti_platform.clock import Clock
from pisti_platform.storage.database import Database, Transaction


def subscribe(consumer: Consumer) -> None:
    consumer.on(TableOpened, matches.opened)
    consumer.on(TableClosed, _closed)
    consumer.on(MatchSealed, seals.keep)
    consumer.on(RefundAnswered, remedies.refund_answered)
    consumer.on(AccountDeleted, disputes.forget)


def for_figures(database: Database, clock: Clock) -> Consumer:
    """It has cursors of its own, so after an upgrade it begins at the first event."""
    return BatchConsumer(figures.CONSUMER, database, clock, tally.EVENTS, figures.count)


def _closed(transaction: Transaction, event: TableClosed) -> None:
    matches.closed(transaction, event)
    collusion.closed(transaction, event)
