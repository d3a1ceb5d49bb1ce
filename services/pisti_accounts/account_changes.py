"""Says that what a player is shown of their own account has changed."""

from pisti_contracts.accounts_pb2 import AccountChanged
from pisti_platform.storage.database import Transaction


def announce_change(transaction: Transaction, account_id: str) -> None:
    transaction.emit(account_id, AccountChanged(account_id=account_id))
