"""What a table should have paid, worked out apart from the wallet and held against its entries."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pisti_contracts import wallet_pb2 as wallet
from pisti_contracts.cases_pb2 import VERDICT_FAULT, VERDICT_OK, VERDICT_UNCHECKED, Finding
from pisti_contracts.table_pb2 import Outcome, TableSpec
from pisti_matchlog.findings import finding

_BASIS_POINTS = 10_000
_OF_THE_MATCH = (
    wallet.LINE_KIND_STAKE,
    wallet.LINE_KIND_WON,
    wallet.LINE_KIND_LOST,
    wallet.LINE_KIND_LEFT,
    wallet.LINE_KIND_RELEASED,
    wallet.LINE_KIND_EXPIRED,
)


def of_ledger(
    ledger: wallet.GetTableLedgerResponse,
    spec: TableSpec,
    outcome: Outcome,
    names: Sequence[str],
    *,
    is_voided: bool,
) -> list[Finding]:
    if not spec.stake and not ledger.entries:
        why = " These two had met too often that day." if spec.repeat_opponent else ""
        return [finding(VERDICT_OK, "chips", "unstaked", f"No chips were staked.{why}")]
    if ledger.status == wallet.HOLD_STATUS_HELD:
        return [_of_hold(ledger, spec)]
    found = list(_of_seats(ledger, spec, outcome, names))
    if excess := sum(entry.line.amount + entry.line.held_change for entry in ledger.entries):
        text = f"This table's entries sum to {excess:,}, and not to zero."
        found.append(finding(VERDICT_FAULT, "chips", "ledger_unbalanced", text))
    if is_voided or ledger.status == wallet.HOLD_STATUS_VOIDED:
        found.append(_of_voiding(ledger, spec))
    return found


def _of_hold(ledger: wallet.GetTableLedgerResponse, spec: TableSpec) -> Finding:
    gained = _gains(ledger, _OF_THE_MATCH)
    if any(gained[seat.account_id] != -spec.stake for seat in spec.seats if seat.account_id):
        text = "The stakes are said to be held, but the ledger's entries are not just those stakes."
        return finding(VERDICT_FAULT, "chips", "payout_differs", text)
    text = "The stakes are still held: the wallet has not heard the result yet."
    return finding(VERDICT_UNCHECKED, "chips", "payout_pending", text)


def _of_seats(
    ledger: wallet.GetTableLedgerResponse, spec: TableSpec, outcome: Outcome, names: Sequence[str]
) -> Iterator[Finding]:
    gained = _gains(ledger, _OF_THE_MATCH)
    stake = spec.stake
    for number, (seat, result) in enumerate(zip(spec.seats, outcome.seats, strict=False)):
        if not seat.account_id:
            continue
        if outcome.void_reason:
            due, story = 0, f"got the stake of {stake:,} back, as no card was dealt"
        elif result.won:
            rate = ledger.commission_rates.get(seat.account_id, 0)
            commission = 2 * stake * rate // _BASIS_POINTS
            due = stake - commission
            story = (
                f"staked {stake:,}, won, and received {2 * stake - commission:,} "
                f"after a commission of {commission:,} ({rate / 100:g}%)"
            )
        else:
            due, story = -stake, f"lost the stake of {stake:,}{' by leaving' * result.left}"
        if (actual := gained[seat.account_id]) == due:
            yield finding(VERDICT_OK, "chips", "payout_agrees", f"{names[number]} {story}.", number)
        else:
            text = f"{names[number]} should be {due:+,} on this match; the ledger has {actual:+,}."
            yield finding(VERDICT_FAULT, "chips", "payout_differs", text, number)


def _of_voiding(ledger: wallet.GetTableLedgerResponse, spec: TableSpec) -> Finding:
    if ledger.status != wallet.HOLD_STATUS_VOIDED:
        text = "The wallet has not heard of the voiding yet."
        return finding(VERDICT_UNCHECKED, "chips", "voiding_pending", text)
    gained = _gains(ledger, (*_OF_THE_MATCH, wallet.LINE_KIND_VOIDED))
    kept = [gained[seat.account_id] for seat in spec.seats if seat.account_id]
    if min(kept, default=0) < 0 or sum(kept) != ledger.written_off:
        text = "The voiding did not leave every player where they stood before the match."
        return finding(VERDICT_FAULT, "chips", "voiding_differs", text)
    text = "The voiding returned every stake and took back the winnings"
    if ledger.written_off:
        text += f", but for {ledger.written_off:,} that were spent and that the house wrote off"
    return finding(VERDICT_OK, "chips", "voiding_agrees", f"{text}.")


def _gains(ledger: wallet.GetTableLedgerResponse, kinds: Sequence[int]) -> Counter[str]:
    gained: Counter[str] = Counter()
    for entry in ledger.entries:
        if entry.line.kind in kinds:
            gained[entry.account] += entry.line.amount
    return gained
