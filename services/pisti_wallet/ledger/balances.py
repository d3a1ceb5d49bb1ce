"""Reads many balances at once."""

from collections.abc import Sequence
from typing import Final

from sqlalchemy import select

from pisti_contracts.wallet_pb2 import GetBalanceResponse
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.statements import is_among
from pisti_wallet.schema import entries, purses

_OF_THOSE_PAID: Final = (
    select(*purses.c["account_id", "balance", "held"])
    .join_from(entries, purses, purses.c.account_id == entries.c.account)
    .where(is_among(entries.c.key, "keys"), entries.c.line.is_not(None))
)


def of_those_paid(transaction: Transaction, keys: Sequence[str]) -> dict[str, GetBalanceResponse]:
    """By account, for the players who have had one of these gifts."""
    return {
        account_id: GetBalanceResponse(balance=balance, held=held)
        for account_id, balance, held in transaction.execute(_OF_THOSE_PAID, keys=keys)
    }
