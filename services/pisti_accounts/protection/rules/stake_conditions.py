"""Whether a player may stake chips, given their ban, break, exclusion and monthly limit."""

from typing import NamedTuple

from pisti_accounts.identity.rules import bans
from pisti_accounts.identity.rules.account import Account
from pisti_accounts.moment import Moment
from pisti_accounts.periods import month_of, months_after, written
from pisti_accounts.protection.rules.monthly_limit import Limit, or_default, stricter
from pisti_accounts.settings import MAX_CHIPS, MAX_EXCLUSION_MONTHS
from pisti_contracts.privacy_pb2 import Ban
from pisti_contracts.protection_pb2 import Stake
from pisti_platform.calendar import DAY_MS, HOUR_MS
from pisti_platform.refusals import Forbidden, invalid_field
from pisti_table_link.options import require_one_of


class Guards(NamedTuple):
    own_limit: Limit = Limit()
    operator_limit: Limit = Limit()
    break_until_ms: int = 0
    excluded_until_ms: int = 0

    @property
    def away_until_ms(self) -> int:
        return max(self.break_until_ms, self.excluded_until_ms)

    def monthly_limit(self, moment: Moment) -> int | None:
        own, operator = (one.at(moment.now_ms) for one in (self.own_limit, self.operator_limit))
        return stricter(own.amount, or_default(operator.amount, moment.settings.monthly_limit))

    def with_own_limit(self, amount: int | None, moment: Moment) -> "Guards":
        return self._replace(own_limit=_changed(self.own_limit, amount, None, moment))

    def with_operator_limit(self, amount: int | None, moment: Moment) -> "Guards":
        default = moment.settings.monthly_limit
        return self._replace(operator_limit=_changed(self.operator_limit, amount, default, moment))

    def with_break(self, days: int, moment: Moment) -> "Guards":
        require_one_of("days", days, moment.settings.break_days)
        return self._replace(break_until_ms=max(self.break_until_ms, moment.now_ms + days * DAY_MS))

    def with_exclusion(self, months: int, moment: Moment) -> "Guards":
        require_within("months", months, moment.settings.min_exclusion_months, MAX_EXCLUSION_MONTHS)
        until_ms = months_after(moment.now_ms, months)
        return self._replace(excluded_until_ms=max(self.excluded_until_ms, until_ms))

    def is_tighter_than(self, before: "Guards", moment: Moment) -> bool:
        old, new = before.monthly_limit(moment), self.monthly_limit(moment)
        return (
            stricter(old, new) != old
            or self.break_until_ms > before.break_until_ms
            or self.excluded_until_ms > before.excluded_until_ms
        )


class Standing(NamedTuple):
    account: Account
    guards: Guards
    # This month, in all games.
    staked: int
    is_deletion_pending: bool
    ban: Ban | None

    def room(self, moment: Moment) -> int | None:
        limit = self.guards.monthly_limit(moment)
        return None if limit is None else max(0, limit - self.staked)


def require_may_stake(standing: Standing, stake: Stake, moment: Moment) -> None:
    require_within("amount", stake.amount, 0, MAX_CHIPS)
    account, guards, now_ms = standing.account, standing.guards, moment.now_ms
    bans.require_none(standing.ban)
    if account.is_guest:
        raise Forbidden("guest_account", "A guest cannot stake chips. Make a full account first.")
    if now_ms < (until_ms := guards.excluded_until_ms):
        detail = f"You have excluded yourself until {written(until_ms)}."
        raise Forbidden("self_excluded", detail, until_ms=until_ms)
    if now_ms < (until_ms := guards.break_until_ms):
        detail = f"You are on a break until {written(until_ms)}."
        raise Forbidden("on_break", detail, until_ms=until_ms)
    if standing.is_deletion_pending:
        raise Forbidden("deletion_pending", "This account is waiting to be deleted.")
    if account.terms_version < (version := moment.settings.terms_version):
        raise Forbidden("terms_not_accepted", "Accept the current Terms first.", version=version)
    if stake.women_and_vips_only and not (account.gender == "female" or account.is_vip(now_ms)):
        raise Forbidden("lounge_restricted", "This lounge is for women and VIP members.")
    if (room := standing.room(moment)) is not None and stake.amount > room:
        raise Forbidden(
            "monthly_limit",
            f"The stake is {stake.amount:,} chips, and your monthly limit has room for {room:,}.",
            limit=guards.monthly_limit(moment),
            staked=standing.staked,
            room=room,
            stake=stake.amount,
            until_ms=month_of(now_ms).ends_at_ms,
        )


def require_within(field: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise invalid_field(field, f"must be from {least} to {most}")


def _changed(limit: Limit, amount: int | None, default: int | None, moment: Moment) -> Limit:
    if amount is not None:
        require_within("amount", amount, 0, MAX_CHIPS)
    wait_ms = moment.settings.limit_raise_hours * HOUR_MS
    return limit.changed(amount, moment.now_ms, wait_ms, default)
