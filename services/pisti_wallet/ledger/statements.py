"""The ledger's records as players and staff read them."""

from collections.abc import Sequence
from typing import Final

from pisti_contracts import wallet_pb2 as pb
from pisti_platform.refusals import NotFound
from pisti_platform.storage.database import Transaction
from pisti_wallet.ledger import store
from pisti_wallet.ledger.rules import House, Kind, Record
from pisti_wallet.stakes import rules as stakes
from pisti_wallet.stakes import store as holds

# By the kind of a table's last entry. Any other is part of a settlement.
_HOLD_STATUSES: Final[dict[str, pb.HoldStatus.ValueType]] = {
    Kind.STAKE: pb.HOLD_STATUS_HELD,
    Kind.RELEASED: pb.HOLD_STATUS_RELEASED,
    Kind.EXPIRED: pb.HOLD_STATUS_EXPIRED,
    Kind.VOIDED: pb.HOLD_STATUS_VOIDED,
}


def line(record: Record) -> pb.Line:
    # Of the grants, only a refund has a reference.
    is_table = record.key.startswith(stakes.PREFIXES) or record.kind == Kind.GRANT
    return pb.Line(
        number=record.line or 0,
        at_ms=record.at_ms,
        kind=pb.LineKind.Value(f"LINE_KIND_{record.kind.upper()}"),
        amount=record.amount,
        held_change=record.held,
        commission=record.commission,
        balance=record.balance or 0,
        table_id=(record.reference or None) if is_table else None,
        reference=None if is_table else record.reference or None,
        note=record.note or None,
    )


def page(records: Sequence[Record]) -> pb.GetStatementResponse:
    lines = [line(record) for record in records]
    has_more = lines and lines[-1].number > 1
    return pb.GetStatementResponse(lines=lines, next_before=lines[-1].number if has_more else None)


def payout(at_table: Sequence[Record], account_id: str) -> pb.GetPayoutResponse:
    if not (mine := [record for record in at_table if record.account == account_id]):
        raise NotFound("no_stake", "You staked nothing at such a table.")
    staked, *since = mine
    status = pb.PAYOUT_STATUS_HELD
    if since:
        is_returned = since[-1].kind in stakes.RETURNS
        status = pb.PAYOUT_STATUS_RETURNED if is_returned else pb.PAYOUT_STATUS_SETTLED
    return pb.GetPayoutResponse(
        status=status,
        stake=staked.held,
        paid=sum(record.amount for record in since),
        commission=sum(record.commission for record in since),
    )


def table_ledger(transaction: Transaction, table_id: str) -> pb.GetTableLedgerResponse:
    if not (hold := holds.find_all(transaction, [table_id]).get(table_id)):
        if holds.is_answered(transaction, table_id):
            return pb.GetTableLedgerResponse(status=pb.HOLD_STATUS_REFUSED)
        return pb.GetTableLedgerResponse()
    records = store.records_under(transaction, stakes.keys_of(table_id))
    return pb.GetTableLedgerResponse(
        status=_HOLD_STATUSES.get(records[-1].kind, pb.HOLD_STATUS_SETTLED),
        entries=[pb.TableEntry(account=record.account, line=line(record)) for record in records],
        commission_rates=hold.rates,
        written_off=-sum(one.amount for one in records if one.account == House.WRITE_OFFS),
    )
