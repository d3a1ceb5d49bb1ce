"""Player protection in the database. Every change holds the account's lock."""

from collections.abc import Callable

from sqlalchemy import select

from pisti_accounts import idempotent_calls, schema
from pisti_accounts.account_changes import announce_change
from pisti_accounts.identity import ban_store
from pisti_accounts.identity import store as accounts_store
from pisti_accounts.moment import Moment
from pisti_accounts.periods import month_of
from pisti_accounts.protection import reservations
from pisti_accounts.protection.reservations import Reservation
from pisti_accounts.protection.rules.monthly_limit import Limit
from pisti_accounts.protection.rules.stake_conditions import (
    Guards,
    Standing,
    require_may_stake,
    require_within,
)
from pisti_accounts.settings import MAX_CHIPS
from pisti_contracts import protection_pb2 as pb
from pisti_platform.refusals import Conflict
from pisti_platform.storage.database import Transaction


def standing_of(transaction: Transaction, account_id: str, moment: Moment) -> Standing:
    account, month = accounts_store.get(transaction, account_id), month_of(moment.now_ms)
    here = reservations.staked(transaction, account_id, month)
    elsewhere = idempotent_calls.spent(transaction, account_id, month)
    deletion = transaction.execute(select(schema.deletions).filter_by(account_id=account_id))
    is_pending = deletion.first() is not None
    ban = ban_store.current(transaction, account_id, moment.now_ms)
    return Standing(account, guards_of(transaction, account_id), here + elsewhere, is_pending, ban)


def guards_of(transaction: Transaction, account_id: str) -> Guards:
    row = transaction.execute(select(schema.guards).filter_by(account_id=account_id)).first()
    if row is None:
        return Guards()
    return Guards(
        Limit(row.own_limit, row.own_pending_limit, row.own_pending_from_ms),
        Limit(row.operator_limit, row.operator_pending_limit, row.operator_pending_from_ms),
        row.break_until_ms,
        row.excluded_until_ms,
    )


def check_stake(transaction: Transaction, stake: pb.Stake, moment: Moment) -> bool:
    """Gives whether the player is a VIP."""
    standing = standing_of(transaction, stake.account_id, moment)
    require_may_stake(standing, stake, moment)
    return standing.account.is_vip(moment.now_ms)


def reserve_stake(
    transaction: Transaction, table_id: str, stake: pb.Stake, moment: Moment
) -> Reservation:
    idempotent_calls.require_label("table_id", table_id)
    accounts_store.get_locked(transaction, stake.account_id)
    reservation = reservation_for(transaction, table_id, stake, moment)
    reservations.add(transaction, [reservation])
    return reservation


def reservation_for(
    transaction: Transaction, table_id: str, stake: pb.Stake, moment: Moment
) -> Reservation:
    """The one that stands, or else one that may be added. The caller holds the account's lock."""
    if earlier := reservations.find(transaction, table_id, stake.account_id):
        if earlier.amount != stake.amount:
            raise Conflict("key_reused", "Another stake is already reserved for that table.")
        return earlier
    is_vip = check_stake(transaction, stake, moment)
    return Reservation(table_id, stake.account_id, stake.amount, is_vip, moment.now_ms)


def change_guards(
    transaction: Transaction,
    account_id: str,
    change: Callable[[Guards, Moment], Guards],
    moment: Moment,
) -> Standing:
    accounts_store.get_locked(transaction, account_id)
    before = guards_of(transaction, account_id)
    after = change(before, moment)
    ends = (after.break_until_ms, after.excluded_until_ms)
    transaction.execute(schema.guards.delete().filter_by(account_id=account_id))
    transaction.insert_rows(
        schema.guards, [(account_id, *after.own_limit, *after.operator_limit, *ends)]
    )
    if after.is_tighter_than(before, moment):
        away_until_ms = max(
            set(ends) - {before.break_until_ms, before.excluded_until_ms}, default=0
        )
        announce_restriction(transaction, account_id, away_until_ms)
    elif after != before:
        announce_change(transaction, account_id)
    return standing_of(transaction, account_id, moment)


def report_spending(transaction: Transaction, report: pb.GameReport, moment: Moment) -> Standing:
    require_within("amount", report.amount, 1, MAX_CHIPS)
    accounts_store.get_locked(transaction, report.account_id)
    is_new = idempotent_calls.record(
        transaction, idempotent_calls.Kind.SPENDING, report, moment.now_ms
    )
    standing = standing_of(transaction, report.account_id, moment)
    if is_new and standing.room(moment) is not None:
        announce_restriction(transaction, report.account_id)
    elif is_new:
        announce_change(transaction, report.account_id)
    return standing


def announce_restriction(transaction: Transaction, account_id: str, away_until_ms: int = 0) -> None:
    restricted = pb.StakingRestricted(account_id=account_id, away_until_ms=away_until_ms)
    transaction.emit(account_id, restricted)
