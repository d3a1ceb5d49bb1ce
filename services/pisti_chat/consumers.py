"""The events that the chat service consumes."""

from pisti_chat import retention
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_platform.bus.consumer import Consumer
from pisti_platform.storage.database import Transaction


def subscribe(consumer: Consumer) -> None:
    consumer.on(AccountDeleted, _account_deleted)


def _account_deleted(transaction: Transaction, event: AccountDeleted) -> None:
    retention.erase_account(transaction, event.account_id)
