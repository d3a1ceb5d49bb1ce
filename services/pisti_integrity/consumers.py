"""The events that the integrity service consumes."""

from google.protobuf.message import Message

from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_contracts.table_pb2 import MatchSealed, TableClosed, TableOpened
from pisti_contracts.wallet_pb2 import RefundAnswered
from pisti_integrity.cases import matches, remedies
from pisti_integrity.collusion import store as collusion
from pisti_integrity.disputes import store as disputes
from pisti_integrity.figures import store as figures
from pisti_integrity.figures.rules import tally
from pisti_integrity.seals import store as seals
from pisti_platform.bus.batch_consumer import BatchConsumer, only
from pisti_platform.bus.consumer import Consumer
from pisti_platform.bus.pacing import LATER
from pisti_platform.clock import Clock
from pisti_platform.storage.database import Database, Transaction


def main(database: Database, clock: Clock) -> Consumer:
    handled = (TableOpened, TableClosed, MatchSealed, RefundAnswered, AccountDeleted)
    return BatchConsumer("integrity", database, clock, handled, _hear).let_wait(LATER, "table")


def for_figures(database: Database, clock: Clock) -> Consumer:
    """It has cursors of its own, so after an upgrade it begins at the first event."""
    counter = BatchConsumer(figures.CONSUMER, database, clock, tally.EVENTS, figures.count)
    return counter.let_wait(LATER)


def _hear(transaction: Transaction, events: list[Message]) -> None:
    matches.hear(transaction, [one for one in events if isinstance(one, TableOpened | TableClosed)])
    collusion.closed(transaction, only(TableClosed, events))
    for event in events:
        match event:
            case MatchSealed():
                seals.keep(transaction, event)
            case RefundAnswered():
                remedies.refund_answered(transaction, event)
            case AccountDeleted():
                disputes.forget(transaction, event)
