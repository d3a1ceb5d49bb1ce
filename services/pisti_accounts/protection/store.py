"""Player protection in the database. Every change holds the account's lock."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Final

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
from pisti_platform.refusals import Conflict, NotFound, Refusal
from pisti_platform.storage.database import AnyRow, Transaction
from pisti_platform.storage.statements import is_among

_GUARDS: Final = select(schema.guards).where(is_among(schema.guards.c.account_id, "account_ids"))
_LEAVING, _EVER_BANNED = (
    select(table.c.account_id).where(is_among(table.c.account_id, "account_ids"))
    for table in (schema.deletions, schema.ban_orders)
)


def standing_of(transaction: Transaction, account_id: str, moment: Moment) -> Standing:
    return _own(standings_of(transaction, [account_id], moment), account_id)


def standings_of(
    transaction: Transaction, account_ids: Sequence[str], moment: Moment
) -> dict[str, Standing]:
    """An unknown account is left out."""
    accounts, month = accounts_store.find_all(transaction, account_ids), month_of(moment.now_ms)
    ids = [account.account_id for account in accounts]
    here = reservations.staked(transaction, ids, month)
    elsewhere = idempotent_calls.spent(transaction, ids, month)
    guards = {row.account_id: _guards(row) for row in transaction.execute(_GUARDS, account_ids=ids)}
    leaving = set(transaction.execute(_LEAVING, account_ids=ids).scalars())
    bans = {
        one: ban_store.current(transaction, one, moment.now_ms)
        for one in set(transaction.execute(_EVER_BANNED, account_ids=ids).scalars())
    }
    return {
        one: Standing(
            account,
            guards.get(one) or Guards(),
            here[one] + elsewhere[one],
            one in leaving,
            bans.get(one),
        )
        for one, account in zip(ids, accounts, strict=True)
    }


def guards_of(transaction: Transaction, account_id: str) -> Guards:
    row = transaction.execute(_GUARDS, account_ids=[account_id]).first()
    return _guards(row) if row else Guards()


def check_stake(transaction: Transaction, stake: pb.Stake, moment: Moment) -> bool:
    """Gives whether the player is a VIP."""
    return _check(standings_of(transaction, [stake.account_id], moment), stake, moment)


def check_stakes(
    transaction: Transaction, stakes: Sequence[pb.Stake], moment: Moment
) -> pb.CheckStakesResponse:
    standings = standings_of(transaction, [stake.account_id for stake in stakes], moment)
    response = pb.CheckStakesResponse()
    for stake in stakes:
        try:
            _check(standings, stake, moment)
        except Refusal as refusal:
            response.checks.add(refusal=refusal.to_message())
        else:
            response.checks.add()
    return response


class Reserving:
    """Reads once for many stakes, and counts those that it admits. The caller holds the locks."""

    def __init__(
        self,
        transaction: Transaction,
        table_ids: Sequence[str],
        account_ids: Sequence[str],
        moment: Moment,
    ) -> None:
        self._transaction = transaction
        self._moment = moment
        self._earlier = reservations.at_tables(transaction, table_ids)
        self._standings = standings_of(transaction, account_ids, moment)
        self._added: dict[tuple[str, str], Reservation] = {}

    def reservation_for(self, table_id: str, stake: pb.Stake) -> Reservation:
        """The one that stands, or else one that may be added."""
        if earlier := self._earlier.get((table_id, stake.account_id)):
            if earlier.amount != stake.amount:
                raise Conflict("key_reused", "Another stake is already reserved for that table.")
            return earlier
        is_vip = _check(self._standings, stake, self._moment)
        return Reservation(table_id, stake.account_id, stake.amount, is_vip, self._moment.now_ms)

    def add(self, admitted: Iterable[Reservation]) -> None:
        for one in admitted:
            key = one.table_id, one.account_id
            if key not in self._earlier:
                standing = self._standings[one.account_id]
                counted = standing._replace(staked=standing.staked + one.amount)
                self._standings[one.account_id] = counted
            self._earlier[key] = self._added[key] = one

    def store(self) -> None:
        reservations.add(self._transaction, list(self._added.values()))


def reserve_stake(
    transaction: Transaction, table_id: str, stake: pb.Stake, moment: Moment
) -> Reservation:
    idempotent_calls.require_label("table_id", table_id)
    accounts_store.get_locked(transaction, stake.account_id)
    reserving = Reserving(transaction, [table_id], [stake.account_id], moment)
    reservation = reserving.reservation_for(table_id, stake)
    reserving.add([reservation])
    reserving.store()
    return reservation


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


def _own(standings: Mapping[str, Standing], account_id: str) -> Standing:
    if account_id not in standings:
        raise NotFound("account_not_found", "No account has that id.")
    return standings[account_id]


def _check(standings: Mapping[str, Standing], stake: pb.Stake, moment: Moment) -> bool:
    standing = _own(standings, stake.account_id)
    require_may_stake(standing, stake, moment)
    return standing.account.is_vip(moment.now_ms)


def _guards(row: AnyRow) -> Guards:
    return Guards(
        Limit(row.own_limit, row.own_pending_limit, row.own_pending_from_ms),
        Limit(row.operator_limit, row.operator_pending_limit, row.operator_pending_from_ms),
        row.break_until_ms,
        row.excluded_until_ms,
    )
