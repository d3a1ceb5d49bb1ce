"""Takes a grant back, as for a chargeback."""

from pisti_contracts import wallet_pb2 as pb
from pisti_platform.refusals import Conflict, NotFound, invalid_field
from pisti_platform.storage.database import Transaction
from pisti_wallet.grants import rules
from pisti_wallet.ledger import statements
from pisti_wallet.ledger import store as ledger_store
from pisti_wallet.ledger.rules import House, Kind, Posting, Record
from pisti_wallet.schema import entries


def reverse(
    transaction: Transaction, request: pb.ReverseGrantRequest, now_ms: int
) -> pb.ReverseGrantResponse:
    note = rules.checked_note(request.note)
    key = _grants_key(transaction, request)
    if key.startswith(rules.grant_key(rules.REFUND_PREFIX)):
        raise _not_reversible()
    ledger_store.lock_key(transaction, key)
    granted = ledger_store.gift_record(transaction, key)
    if granted is None:
        if not request.cancel_if_unpaid:
            raise NotFound("grant_not_found", "No grant has been paid under that key.")
        posting = rules.cancellation(key, note)
    elif request.account_id and rules.checked_id(request.account_id) != granted.account:
        raise NotFound("grant_not_found", "That account has no grant under that key.")
    else:
        purse = ledger_store.lock_purses(transaction, [granted.account])[granted.account]
        posting = rules.reversal(granted, purse.balance, note)
    is_new = bool(ledger_store.post(transaction, [posting], now_ms))
    return _answer(ledger_store.records_under(transaction, [posting.key]), is_new=is_new)


def pay_unless_cancelled(transaction: Transaction, grant: Posting, now_ms: int) -> Record:
    ledger_store.lock_key(transaction, grant.key)
    undone = ledger_store.records_under(transaction, [rules.reversal_key(grant.key)])
    if undone and not ledger_store.gift_record(transaction, grant.key):
        raise Conflict("grant_cancelled", "That key was reversed before it was paid.", field="key")
    return ledger_store.post_gift(transaction, grant, now_ms)[0]


def _grants_key(transaction: Transaction, request: pb.ReverseGrantRequest) -> str:
    if not request.HasField("line"):
        return rules.grant_key(rules.checked_key(request.key))
    if request.line < 1:
        raise invalid_field("line", "must be a line's number")
    is_theirs = entries.c.account == rules.checked_id(request.account_id)
    if not (found := ledger_store.records(transaction, is_theirs, entries.c.line == request.line)):
        raise NotFound("grant_not_found", "That account's statement has no such line.")
    if found[0].kind != Kind.GRANT:
        raise _not_reversible()
    return found[0].key


def _not_reversible() -> Conflict:
    return Conflict("not_reversible", "Only a grant by the operator or a store can be reversed.")


def _answer(booked: list[Record], *, is_new: bool) -> pb.ReverseGrantResponse:
    amounts = {record.account: record.amount for record in booked}
    mine = next((record for record in booked if record.line), None)
    return pb.ReverseGrantResponse(
        granted=amounts[House.GRANTS],
        taken=-mine.amount if mine else 0,
        written_off=-amounts.get(House.WRITE_OFFS, 0),
        line=statements.line(mine) if mine else None,
        repeated=not is_new,
    )
