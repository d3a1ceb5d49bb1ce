"""VIP, XP and cosmetics in the database."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Final

from sqlalchemy import bindparam, select

from pisti_accounts import idempotent_calls
from pisti_accounts.account_changes import announce_change
from pisti_accounts.friends import announcements
from pisti_accounts.identity import store as accounts_store
from pisti_accounts.identity.rules.account import Account
from pisti_accounts.membership.rules.cosmetics import require_unlocked, worn_frame
from pisti_accounts.membership.rules.experience import earned_at, level_of
from pisti_accounts.moment import Moment
from pisti_accounts.periods import months_after
from pisti_accounts.protection.rules.stake_conditions import require_within
from pisti_accounts.protection.store import announce_restriction
from pisti_accounts.schema import accounts, voided_matches
from pisti_contracts import membership_pb2 as pb
from pisti_contracts.protection_pb2 import GameReport
from pisti_contracts.table_pb2 import TableClosed
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.statements import is_among

MAX_REPORTED_XP: Final = 1_000_000
MAX_VIP_MONTHS: Final = 1200

_ADD_XP: Final = (
    accounts.update()
    .where(accounts.c.account_id == bindparam("whose"))
    .values(xp=accounts.c.xp + bindparam("gain"))
)
_XP: Final = select(accounts.c.account_id, accounts.c.xp).where(
    is_among(accounts.c.account_id, "ids")
)


def set_vip(transaction: Transaction, request: pb.SetVipRequest, moment: Moment) -> Account:
    account_id, until_ms, now_ms = request.account_id, request.until_ms, moment.now_ms
    require_within("until_ms", until_ms, 0, months_after(now_ms, MAX_VIP_MONTHS))
    before = accounts_store.get_locked(transaction, account_id)
    report = GameReport(game=request.game, key=request.key, account_id=account_id, amount=until_ms)
    if idempotent_calls.record(transaction, idempotent_calls.Kind.VIP, report, now_ms):
        # An end that is not ahead is told by this event alone.
        ended_ms = until_ms if until_ms <= now_ms else 0
        accounts_store.change(transaction, account_id, vip_until_ms=until_ms, vip_ended_ms=ended_ms)
        changed = pb.VipChanged(account_id=account_id, until_ms=until_ms, at_ms=now_ms)
        transaction.emit(account_id, changed)
        _tell_friends_of_frame(transaction, before, moment)
        if before.is_vip(now_ms) and until_ms < before.vip_until_ms:
            announce_restriction(transaction, account_id)
    return accounts_store.get(transaction, account_id)


def report_xp(transaction: Transaction, report: GameReport, now_ms: int) -> Account:
    require_within("amount", report.amount, 1, MAX_REPORTED_XP)
    accounts_store.get_locked(transaction, report.account_id)
    if idempotent_calls.record(transaction, idempotent_calls.Kind.XP, report, now_ms):
        _earn(transaction, {report.account_id: report.amount}, now_ms)
    return accounts_store.get(transaction, report.account_id)


def award_xp(transaction: Transaction, closings: Iterable[TableClosed], now_ms: int) -> None:
    earned: Counter[str] = Counter()
    for closed in closings:
        earned.update(earned_at(closed))
    _earn(transaction, earned, now_ms)


def take_xp_back(transaction: Transaction, voids: Iterable[MatchVoided], now_ms: int) -> None:
    """It subtracts what the match's end adds, so the order of the two does not matter."""
    change: Counter[str] = Counter()
    for voided in voids:
        insert = transaction.insert(voided_matches).values(table_id=voided.spec.table_id)
        if transaction.execute(insert.on_conflict_do_nothing().returning(voided_matches)).first():
            change.subtract(earned_at(voided))
    _earn(transaction, change, now_ms)


def add_xp(transaction: Transaction, by_account: Mapping[str, int]) -> dict[str, int]:
    """Gives the new totals. A deleted account has no row, and so gains nothing."""
    if not by_account:
        return {}
    # In one order, so that no two transactions wait for each other.
    gains = [{"whose": one, "gain": xp} for one, xp in sorted(by_account.items())]
    transaction.connection.execute(_ADD_XP, gains)
    return dict(sorted(transaction.execute(_XP, ids=list(by_account)).all()))


def choose_cosmetics(
    transaction: Transaction, request: pb.ChooseCosmeticsRequest, moment: Moment
) -> Account:
    frames, card_backs = moment.settings.cosmetics
    account = accounts_store.get_locked(transaction, request.account_id)
    if request.HasField("frame"):
        require_unlocked(frames, request.frame, account, moment.now_ms)
        accounts_store.change(transaction, account.account_id, frame=request.frame)
    if request.HasField("card_back"):
        require_unlocked(card_backs, request.card_back, account, moment.now_ms)
        accounts_store.change(transaction, account.account_id, card_back=request.card_back)
    announce_change(transaction, account.account_id)
    _tell_friends_of_frame(transaction, account, moment)
    return accounts_store.get(transaction, account.account_id)


def _earn(transaction: Transaction, by_account: Mapping[str, int], now_ms: int) -> None:
    for account_id, xp in add_xp(transaction, by_account).items():
        announce_change(transaction, account_id)
        if level_of(max(xp, 0)) != level_of(max(xp - by_account[account_id], 0)):
            announcements.to_friends(transaction, account_id, now_ms)


def _tell_friends_of_frame(transaction: Transaction, before: Account, moment: Moment) -> None:
    after = accounts_store.get(transaction, before.account_id)
    if worn_frame(after, moment) != worn_frame(before, moment):
        announcements.to_friends(transaction, before.account_id, moment.now_ms)
