"""What a table should have paid, worked out apart from the wallet and held against its entries."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pisti_contracts import wallet_pb2 as wallet
from pisti_contracts.cases_pb2 import VERDICT_FAULT, VERDICT_OK, VERDICT_UNCHECKED, Finding
from pisti_contracts.table_pb2 import Outcome, TableSpec
from pisti_matchlog import turkish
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
        why = " These two had met too often that day." * spec.repeat_opponent
        why_tr = " Bu ikisi o gün çok sık karşılaşmıştı." * spec.repeat_opponent
        text = f"No chips were staked.{why}", f"Ortaya çip konmadı.{why_tr}"
        return [finding(VERDICT_OK, "chips", "unstaked", text)]
    if ledger.status == wallet.HOLD_STATUS_HELD:
        return [_of_hold(ledger, spec)]
    found = list(_of_seats(ledger, spec, outcome, names))
    if excess := sum(entry.line.amount + entry.line.held_change for entry in ledger.entries):
        text = (
            f"This table's entries sum to {excess:,}, and not to zero.",
            f"Bu masanın çip hareketlerinin toplamı sıfır değil, {turkish.number(excess)}.",
        )
        found.append(finding(VERDICT_FAULT, "chips", "ledger_unbalanced", text))
    if is_voided or ledger.status == wallet.HOLD_STATUS_VOIDED:
        found.append(_of_voiding(ledger, spec))
    return found


def _of_hold(ledger: wallet.GetTableLedgerResponse, spec: TableSpec) -> Finding:
    gained = _gains(ledger, _OF_THE_MATCH)
    if any(gained[seat.account_id] != -spec.stake for seat in spec.seats if seat.account_id):
        text = (
            "The stakes are said to be held, but the ledger's entries are not just those stakes.",
            "Çipler masada görünüyor, ama defterdeki hareketler yalnızca bunlar değil.",
        )
        return finding(VERDICT_FAULT, "chips", "payout_differs", text)
    text = (
        "The stakes are still held: the wallet has not heard the result yet.",
        "Çipler hâlâ masada: cüzdan sonucu henüz almadı.",
    )
    return finding(VERDICT_UNCHECKED, "chips", "payout_pending", text)


def _of_seats(
    ledger: wallet.GetTableLedgerResponse, spec: TableSpec, outcome: Outcome, names: Sequence[str]
) -> Iterator[Finding]:
    gained = _gains(ledger, _OF_THE_MATCH)
    stake, stake_tr = spec.stake, turkish.number(spec.stake)
    for number, (seat, result) in enumerate(zip(spec.seats, outcome.seats, strict=False)):
        if not seat.account_id:
            continue
        if outcome.void_reason:
            due, story = 0, f"got the stake of {stake:,} back, as no card was dealt"
            story_tr = f"kâğıt dağıtılmadığı için {stake_tr} çipini geri aldı"
        elif result.won:
            rate = ledger.commission_rates.get(seat.account_id, 0)
            commission = 2 * stake * rate // _BASIS_POINTS
            due = stake - commission
            story = (
                f"staked {stake:,}, won, and received {2 * stake - commission:,} "
                f"after a commission of {commission:,} ({rate / 100:g}%)"
            )
            story_tr = (
                f"{stake_tr} çip koydu, kazandı ve {turkish.number(commission)} çip komisyon "
                f"(%{turkish.number(rate / 100, 'g')}) düşülünce "
                f"{turkish.number(2 * stake - commission)} çip aldı"
            )
        else:
            due, story = -stake, f"lost the stake of {stake:,}{' by leaving' * result.left}"
            story_tr = f"{'masadan kalktığı için ' * result.left}{stake_tr} çipini kaybetti"
        who, who_tr = names[number], turkish.seat_name(names[number])
        if (actual := gained[seat.account_id]) == due:
            text = f"{who} {story}.", f"{who_tr} {story_tr}."
            yield finding(VERDICT_OK, "chips", "payout_agrees", text, number)
        else:
            text = (
                f"{who} should be {due:+,} on this match; the ledger has {actual:+,}.",
                f"{who_tr} için bu maçın sonucu {turkish.number(due, '+,')} olmalıydı; "
                f"defterde {turkish.number(actual, '+,')} var.",
            )
            yield finding(VERDICT_FAULT, "chips", "payout_differs", text, number)


def _of_voiding(ledger: wallet.GetTableLedgerResponse, spec: TableSpec) -> Finding:
    if ledger.status != wallet.HOLD_STATUS_VOIDED:
        text = (
            "The wallet has not heard of the voiding yet.",
            "Cüzdan iptal haberini henüz almadı.",
        )
        return finding(VERDICT_UNCHECKED, "chips", "voiding_pending", text)
    gained = _gains(ledger, (*_OF_THE_MATCH, wallet.LINE_KIND_VOIDED))
    kept = [gained[seat.account_id] for seat in spec.seats if seat.account_id]
    if min(kept, default=0) < 0 or sum(kept) != ledger.written_off:
        text = (
            "The voiding did not leave every player where they stood before the match.",
            "İptal, her oyuncuyu maçtan önceki durumuna döndürmedi.",
        )
        return finding(VERDICT_FAULT, "chips", "voiding_differs", text)
    told = "The voiding returned every stake and took back the winnings"
    told_tr = "İptalle, ortaya konan çipler geri verildi ve kazançlar geri alındı"
    if ledger.written_off:
        told += f", but for {ledger.written_off:,} that were spent and that the house wrote off"
        told_tr += f"; harcanmış olan {turkish.number(ledger.written_off)} çipi kasa üstlendi"
    return finding(VERDICT_OK, "chips", "voiding_agrees", (f"{told}.", f"{told_tr}."))


def _gains(ledger: wallet.GetTableLedgerResponse, kinds: Sequence[int]) -> Counter[str]:
    gained: Counter[str] = Counter()
    for entry in ledger.entries:
        if entry.line.kind in kinds:
            gained[entry.account] += entry.line.amount
    return gained
