"""The events that the integrity service consumes."""

from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_contracts.table_pb2 import TableClosed, TableOpened
from pisti_integrity.cases import matches
from pisti_integrity.collusion import store as collusion
from pisti_integrity.disputes import store as disputes
from pisti_platform.bus.consumer import Consumer
from pisti_platform.storage.database import Transaction


def subscribe(consumer: Consumer) -> None:
    consumer.on(TableOpened, matches.opened)
    consumer.on(TableClosed, _closed)
    consumer.on(AccountDeleted, disputes.forget)


def _closed(transaction: Transaction, event: TableClosed) -> None:
    matches.closed(transaction, event)
    collusion.closed(transaction, event)
