"""VIP, XP and cosmetics in the database."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Final

from pisti_accounts import idempotent_calls
from pisti_accounts.identity import store as accounts_store
from pisti_accounts.identity.rules.account import Account
from pisti_accounts.membership.rules.cosmetics import CARD_BACKS, FRAMES
from pisti_accounts.membership.rules.experience import earned_at
from pisti_accounts.periods import months_after
from pisti_accounts.protection.rules.stake_conditions import require_within
from pisti_accounts.protection.store import announce_restriction
from pisti_accounts.schema import accounts, voided_matches
from pisti_contracts import membership_pb2 as pb
from pisti_contracts.protection_pb2 import GameReport
from pisti_contracts.table_pb2 import TableClosed
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_platform.storage.database import Transaction

MAX_REPORTED_XP: Final = 1_000_000
MAX_VIP_MONTHS: Final = 1200


def set_vip(transaction: Transaction, request: pb.SetVipRequest, now_ms: int) -> Account:
    account_id, until_ms = request.account_id, request.until_ms
    require_within("until_ms", until_ms, 0, months_after(now_ms, MAX_VIP_MONTHS))
    before = accounts_store.get_locked(transaction, account_id)
    report = GameReport(game=request.game, key=request.key, account_id=account_id, amount=until_ms)
    if idempotent_calls.record(transaction, idempotent_calls.Kind.VIP, report, now_ms):
        accounts_store.change(transaction, account_id, vip_until_ms=until_ms)
        changed = pb.VipChanged(account_id=account_id, until_ms=until_ms, at_ms=now_ms)
        transaction.emit(account_id, changed)
        if before.is_vip(now_ms) and until_ms < before.vip_until_ms:
            announce_restriction(transaction, account_id)
    return accounts_store.get(transaction, account_id)


def report_xp(transaction: Transaction, report: GameReport, now_ms: int) -> Account:
    require_within("amount", report.amount, 1, MAX_REPORTED_XP)
    accounts_store.get_locked(transaction, report.account_id)
    if idempotent_calls.record(transaction, idempotent_calls.Kind.XP, report, now_ms):
        add_xp(transaction, {report.account_id: report.amount})
    return accounts_store.get(transaction, report.account_id)


def award_xp(transaction: Transaction, closings: Iterable[TableClosed]) -> None:
    earned: Counter[str] = Counter()
    for closed in closings:
        earned.update(earned_at(closed))
    add_xp(transaction, earned)


def take_xp_back(transaction: Transaction, voids: Iterable[MatchVoided]) -> None:
    """It subtracts what the match's end adds, so the order of the two does not matter."""
    change: Counter[str] = Counter()
    for voided in voids:
        insert = transaction.insert(voided_matches).values(table_id=voided.spec.table_id)
        if transaction.execute(insert.on_conflict_do_nothing().returning(voided_matches)).first():
            change.subtract(earned_at(voided))
    add_xp(transaction, change)


def add_xp(transaction: Transaction, by_account: Mapping[str, int]) -> None:
    """A deleted account has no row, and so gains nothing."""
    for account_id, xp in sorted(by_account.items()):
        accounts_store.change(transaction, account_id, xp=accounts.c.xp + xp)


def choose_cosmetics(
    transaction: Transaction, request: pb.ChooseCosmeticsRequest, now_ms: int
) -> Account:
    account = accounts_store.get_locked(transaction, request.account_id)
    if request.HasField("frame"):
        FRAMES.require_unlocked(request.frame, account, now_ms)
        accounts_store.change(transaction, account.account_id, frame=request.frame)
    if request.HasField("card_back"):
        CARD_BACKS.require_unlocked(request.card_back, account, now_ms)
        accounts_store.change(transaction, account.account_id, card_back=request.card_back)
    return accounts_store.get(transaction, account.account_id)
