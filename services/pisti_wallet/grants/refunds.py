"""Pays the refunds that support orders, and answers each order."""

from collections.abc import Sequence

from pisti_contracts.voids_pb2 import RefundOrdered
from pisti_contracts.wallet_pb2 import RefundAnswered
from pisti_platform.refusals import Invalid
from pisti_platform.storage.database import Transaction
from pisti_wallet.grants import rules
from pisti_wallet.ledger import store as ledger_store


def pay(transaction: Transaction, orders: Sequence[RefundOrdered], now_ms: int) -> None:
    for key in sorted({rules.refund_key(order) for order in orders}):
        ledger_store.lock_key(transaction, key)
    ledger_store.lock_purses(transaction, {order.account_id for order in orders})
    for order in orders:
        refusal = _pay_one(transaction, order, now_ms)
        answer = RefundAnswered(
            table_id=order.table_id, account_id=order.account_id, refusal=refusal
        )
        transaction.emit(order.table_id, answer)


def _pay_one(transaction: Transaction, order: RefundOrdered, now_ms: int) -> str:
    """Gives the refusal's code, if any. The account sat at the table, so it did exist."""
    try:
        refund = rules.refund(order)
    except Invalid as refusal:
        return refusal.code
    # The key comes first, so that a repeat succeeds even after the account is gone.
    if record := ledger_store.gift_record(transaction, refund.key):
        return "" if rules.is_same(refund, record) else "key_reused"
    if ledger_store.purse_of(transaction, order.account_id).is_closed:
        return "account_not_found"
    ledger_store.post(transaction, [refund], now_ms)
    return ""
